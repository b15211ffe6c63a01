package dev.weir.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.gate.Call;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteIndexTest {

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /login;             POST /login/;          true
            /login/;            POST /login;           true
            /login;             POST //login//;        true
            /login;             POST /a/../login;      true
            /login;             POST /../.././login;   true
            /api/**;            GET /api/../other;     true
            /login;             POST /login/x;         false
            /login;             POST /Login;           false
            /;                  GET /x;                false
            get /a;             HEAD /a;               true
            HEAD /a;            GET /a;                false
            POST /a;            post /a;               true
            PUT, DELETE /a;     DELETE /a;             true
            POST /j_security_check; GET /x/j_security_check; true
            POST;               POST /any/thing;       true
            POST;               GET /any/thing;        false
            /a/*;               GET /a/b/c;            false
            /a/*;               GET /a/;               false
            /a/**;              GET /a;                true
            /a/**;              GET /ab;               false
            /**/*.css;          GET /x/y/site.min.css; true
            /**/*.css;          GET /site.css/x;       false
            /caf%C3%A9+;        GET /café+;            true
            Shop.Test/a;        GET /a;                true
            GET *.test/**;      GET /a;                true
            *.shop.test/**;     GET /a;                false
            other.test/**;      GET /a;                false
            """)
    void matches(String pattern, String request, boolean expected) {
        assertThat(index(pattern).find(new Call(request))).hasSize(expected ? 1 : 0);
    }

    @Test
    void noSpellingOfTheHostEscapes() {
        assertThat(index("shop.test/**").find(Call.get("/").with("host", "SHOP.test.")))
                .hasSize(1);
    }

    @Test
    void anExceptionHoldsOnlyIfEveryReadingOfThePathIsExcepted() {
        Scope scope = new Scope(List.of(Route.EVERYTHING), List.of(Route.parse("GET /static/**")));
        RouteIndex<Scope> index = new RouteIndex<>(List.of(scope), rule -> rule);

        assertThat(index.find(Call.get("/static/a"))).isEmpty();
        assertThat(index.find(new Call("POST /static/a"))).hasSize(1);
        assertThat(index.find(Call.get("/static/../login"))).hasSize(1);
        assertThat(index.find(Call.get("/login/../static/a"))).hasSize(1);
    }

    @Test
    void findsNamedSegmentsBehindWildcards() {
        Match<String> match = index("/**/users/{id}/**/{file}")
                .find(Call.get("/a/b/users/7/x/y/z"))
                .get(0);

        assertThat(match.segment("id")).isEqualTo("7");
        assertThat(match.segment("file")).isEqualTo("z");
        assertThat(match.segment("other")).isNull();
    }

    @Test
    void aLongPathAgainstManyWildcardsEnds() {
        assertThat(index("/**/a/**/a/**/a/**/a/**/b").find(Call.get("/a".repeat(20_000))))
                .isEmpty();
    }

    @Test
    void agreesWithRegularExpressions() {
        Random random = new Random(3);
        List<String> patterns = IntStream.range(0, 300)
                .mapToObj(i -> path(random, "a", "b", "*", "**", "{x}", "*.c"))
                .distinct()
                .toList();
        RouteIndex<String> index = index(patterns.toArray(String[]::new));
        for (int i = 0; i < 300; i++) {
            String path = path(random, "a", "b", "a.c");
            List<String> expected = patterns.stream()
                    .filter(pattern -> path.matches(pattern.replace("/**", "(/[^/]+){0,}")
                            .replace("{x}", "*")
                            .replace(".", "\\.")
                            .replace("*", "[^/]+")))
                    .toList();

            assertThat(index.find(Call.get(path))).extracting(Match::rule).isEqualTo(expected);
        }
    }

    private static String path(Random random, String... segments) {
        return random.ints(1 + random.nextInt(5), 0, segments.length)
                .mapToObj(i -> "/" + segments[i])
                .collect(Collectors.joining());
    }

    private static RouteIndex<String> index(String... patterns) {
        return new RouteIndex<>(List.of(patterns), pattern -> new Scope(List.of(Route.parse(pattern)), List.of()));
    }
}
