package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeysTest {

    record Part(String by, Function<String, Call> call) {}

    static Stream<Part> parts() {
        return Stream.of(
                new Part("user", value -> Call.get("/a/1").with("user", value)),
                new Part("session", value -> Call.get("/a/1").with("session", value)),
                new Part("header:x-api-key", value -> Call.get("/a/1").withHeader("X-Api-Key", value)),
                new Part("cookie:id", value -> Call.get("/a/1").with("cookie:id", value)),
                new Part("query:k", value -> Call.get("/a/1?x=1&k=" + value)),
                new Part("path:id", value -> Call.get("/a/" + value)),
                new Part("attribute:org", value -> Call.get("/a/1").with("attribute:org", value)));
    }

    @ParameterizedTest
    @MethodSource("parts")
    void eachValueHasItsOwnCaseSensitiveCounterFromAnyAddress(Part part) {
        Site site = site(part.by());

        assertThat(site.statuses(
                        part.call().apply("token").from("192.0.2.1"),
                        part.call().apply("token").from("192.0.2.2"),
                        part.call().apply("TOKEN").from("192.0.2.2")))
                .containsExactly(200, 429, 200);
    }

    @ParameterizedTest
    @MethodSource("parts")
    void theAddressStandsInForWhatIsLeftOut(Part part) {
        Site site = site(part.by());

        assertThat(site.statuses(Call.get("/b"), Call.get("/b"), Call.get("/b").from("192.0.2.1")))
                .containsExactly(200, 429, 200);
    }

    @ParameterizedTest
    @MethodSource("parts")
    void onlyUsersAreReadableInTheLog(Part part) {
        Site site = site(part.by());

        site.passes(2, part.call().apply("s3cret"));

        assertThat(site.log).hasSize(1);
        assertThat(site.log.get(0).contains("s3cret")).isEqualTo(part.by().equals("user"));
    }

    @Test
    void aUserNamedLikeAnAddressIsNotThatAddress() {
        assertThat(site("user | ip").statuses(Call.get("/b").with("user", "127.0.0.1"), Call.get("/b")))
                .containsExactly(200, 200);
    }

    @Test
    void routeIsThePattern() {
        assertThat(site("ip + route")
                        .statuses(
                                Call.get("/a/1"),
                                Call.get("/a/2"),
                                Call.get("/b"),
                                Call.get("/b").from("192.0.2.1")))
                .containsExactly(200, 429, 200, 200);
    }

    @Test
    void globalIsEveryone() {
        assertThat(site("global").statuses(Call.get("/a/1"), Call.get("/b").from("192.0.2.1")))
                .containsExactly(200, 429);
    }

    @Test
    void partsDoNotRunTogether() {
        assertThat(site("query:a + query:b")
                        .statuses(Call.get("/b?a=xy&b=z"), Call.get("/b?a=x&b=yz"), Call.get("/b?a=z&b=xy")))
                .containsExactly(200, 200, 200);
    }

    @Test
    void noSpellingOfAQueryGetsAFreshCounter() {
        assertThat(site("query:k")
                        .statuses(
                                Call.get("/b?k=a+b"),
                                Call.get("/b?%6b=%61%20b"),
                                Call.get("/b?%zz&k=%&k=a+b"),
                                Call.get("/b?&=&k=a+b&k=other")))
                .containsExactly(200, 429, 429, 429);
    }

    @Test
    void aUserNameCannotForgeALogLine() {
        Site site = site("user");

        site.passes(2, Call.get("/b").with("user", "x\"\nweir refused address=192.0.2.1"));

        assertThat(site.log)
                .containsExactly("weir refused address=127.0.0.1 rule=r route=\"/b\""
                        + " key=\"user=x%22%0aweir%20refused%20address%3d192.0.2.1\" cause=rate_limited");
    }

    private static Site site(String by) {
        return new Site("rules: {r: {match: ['/a/{id}', /b], limit: 1/min, by: '" + by + "'}}");
    }
}
