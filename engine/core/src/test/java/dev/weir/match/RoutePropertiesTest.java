package dev.weir.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Fuzz;
import dev.weir.gate.Call;
import java.util.List;
import org.apache.tomcat.util.http.RequestUtil;
import org.junit.jupiter.api.Test;

class RoutePropertiesTest {
    private static final List<String> ROUTES =
            List.of("GET,POST /a/{id}", "*.example.com/**/*.css", "/a/*/b%20c/", "put", "/a/j_security_check//");
    private static final List<String> PIECES =
            List.of("/", "*", "**", "{", "}", "%", "%2f", "%ff", ".", "..", ",", "|", "+", "a", "GET ", "?", ":");

    private final Fuzz fuzz = new Fuzz();

    @Test
    void aDamagedRouteIsRefusedOrHasOneSpelling() {
        fuzz.check(20_000, () -> fuzz.damage(fuzz.oneOf(ROUTES), PIECES), text -> {
            Route route;
            try {
                route = Route.parse(text);
            } catch (IllegalArgumentException e) {
                assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class);
                return;
            }
            Route again = Route.parse(route.toString());
            assertThat(again).hasToString(route.toString());
            assertThat(again.steps()).isEqualTo(route.steps());
        });
    }

    @Test
    void aPathMatchesWhateverTomcatMakesOfIt() {
        List<String> pieces = List.of("/", "/", "/a", "/b", "/.", "/..", ".", "a");
        fuzz.check(10_000, () -> "/" + fuzz.text(10, pieces), path -> {
            String normal = RequestUtil.normalize(path);
            if (normal != null) {
                Route route = Route.parse(normal);
                RouteIndex<Route> index = new RouteIndex<>(List.of(route), r -> new Scope(List.of(r), List.of()));
                assertThat(index.find(Call.get(path))).hasSize(1);
                assertThat(route.coversPath(path)).isTrue();
                assertThat(route.coversPath(path + "/c")).isFalse();
            }
        });
    }
}
