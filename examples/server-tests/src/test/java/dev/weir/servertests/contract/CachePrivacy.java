package dev.weir.servertests.contract;

import static dev.weir.servertests.contract.Caching.CACHED;
import static dev.weir.servertests.contract.Caching.fill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Arrivals;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Runs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache never gives one person's response to another. */
public interface CachePrivacy extends Group {

    @Test
    @Rules("""
            own-copy: {match: [GET /secure/work/own, GET /work/own], cache: {ttl: 1h, for: user}}
            """)
    default void eachUserHasAPrivateCopyAndNobodyElseHasOne() {
        Client ann = client().basic("ann", Probe.PASSWORD);
        Answer anns = fill(ann, "/secure/work/own");
        assertThat(anns.body()).isEqualTo("run 1");
        assertThat(anns.header("Cache-Control")).contains("private");
        assertThat(fill(ann.basic("bob", Probe.PASSWORD), "/secure/work/own").body())
                .isEqualTo("run 2");
        assertThat(ann.elsewhere().get("/secure/work/own").body()).isEqualTo("run 1");
        assertThat(ann.basic("ann", "wrong").get("/secure/work/own").status()).isEqualTo(401);
        assertThat(Stream.generate(() -> client().get("/work/own").body()).limit(2))
                .containsExactly("run 1", "run 2");
    }

    @Test
    @Rules("""
            team-copy: {match: GET /secure/work/team, cache: {ttl: 1h, for: "header:X-Team"}}
            """)
    default void aHitIsServedOnlyBehindAccessControl() {
        Client team = client().with("X-Team", "blue");
        fill(team.basic("ann", Probe.PASSWORD), "/secure/work/team");
        assertThat(List.of(
                        team.get("/secure/work/team"),
                        team.basic("ann", "wrong").get("/secure/work/team")))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(401);
                    assertThat(answer.body()).doesNotContain("run 1");
                });
    }

    @ParameterizedTest
    @CsvSource({"Cookie, visitor=1", "Authorization, Bearer abc", "X-Api-Key, abc"})
    default void aRequestThatMayIdentifySomebodyNeitherFillsNorReads(String header, String value) {
        String url = CACHED + "/identified-" + header;
        Client somebody = client().with(header, value);
        assertThat(somebody.get(url).header("Cache-Status"))
                .contains("fwd=bypass")
                .containsIgnoringCase(header);
        assertThat(fill(client(), url).body()).isEqualTo("run 2");
        assertThat(somebody.get(url).body()).isEqualTo("run 3");
        assertThat(client().with("Cookie", "theme=dark").get(url).body()).isEqualTo("run 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cookie",
                "session",
                "session&flush",
                "session&async=original",
                "session&async=dispatch",
                "cookie&lines=9000"
            })
    default void noSecondClientSeesACookie(String how) {
        String url = CACHED + "/cookie?" + how;
        List<Answer> answers = Stream.generate(() -> client().get(url)).limit(3).toList();
        assertThat(answers)
                .extracting(answer -> answer.header("Set-Cookie"))
                .doesNotContainNull()
                .doesNotHaveDuplicates();
        assertThat(answers)
                .extracting(answer -> answer.body().lines().findFirst())
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cookie", "session", "header=Cache-Control:private"})
    default void aPersonalResponseIsNotGivenToThoseWhoWaitedForIt(String how) throws Exception {
        Client client = client();
        try (Runs runs = runs(CACHED + "/waited-" + how.length())) {
            Crowd crowd = Crowd.of(3, i -> client.getLater(runs.path() + "?hold&" + how));
            runs.await(1);
            new Arrivals(client).await(3);
            runs.release();
            assertThat(crowd.answers()).extracting(Answer::body).containsExactlyInAnyOrder("run 1", "run 2", "run 3");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "header=Cache-Control:private",
                "header=Cache-Control:no-store",
                "header=Vary:*",
                "status=403",
                "error=404"
            })
    default void whatMustNotBeStoredIsNot(String how) {
        String url = CACHED + "/unstored?" + how;
        client().get(url);
        int before = runs(CACHED + "/unstored").count();
        client().get(url);
        assertThat(runs(CACHED + "/unstored").count()).isEqualTo(before + 1);
    }
}
