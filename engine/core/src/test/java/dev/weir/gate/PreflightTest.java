package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static dev.weir.gate.Site.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.node.Running;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script can only read the refusal of a call whose preflight has succeeded. */
class PreflightTest {
    private static final String APP = "https://app.example.com";
    private static final String OTHER = "https://other.example.com";
    private static final String CORS = "cors: {origins: ['" + APP + "']}\n";

    @Test
    void onAClosedRouteWeirAnswersInTheApplicationsPlace() {
        Site site = new Site(CORS + "rules: {r: {closed: true}}");

        Verdict answer = site.send(preflight(APP).withHeader("Access-Control-Request-Headers", "authorization,x-id"));

        assertThat(status(answer)).isEqualTo(204);
        assertThat(header(answer, "Access-Control-Allow-Origin")).isEqualTo(APP);
        assertThat(header(answer, "Access-Control-Allow-Methods")).isEqualTo("PUT");
        assertThat(header(answer, "Access-Control-Allow-Headers")).isEqualTo("authorization,x-id");
        assertThat(header(answer, "Access-Control-Max-Age")).isEqualTo("0");
        assertThat(site.statuses(
                        new Call("PUT /").withHeader("Origin", APP),
                        preflight(OTHER),
                        preflight(APP).withHeader("Access-Control-Request-Headers", "a\r\nSet-Cookie: b")))
                .containsOnly(503);
    }

    @Test
    void weirConsentsToNoCallThatWouldReachTheApplication() {
        assertThat(new Site(CORS + "rules: {r: {except: PUT, closed: true}}").status(preflight(APP)))
                .isEqualTo(503);
    }

    @Test
    void anOperatorsClosureCanBeReadToo(@TempDir Path folder) {
        try (Running node = new Running(folder.resolve("weir.yaml"), CORS + "rules: {r: {limit: 9/s}}")) {
            node.desk.close("ann", "/**", 60);

            assertThat(Stream.of(preflight(APP), preflight(OTHER), new Call("PUT /"))
                            .map(call -> status(node.serve(call, Duration.ZERO, 200))))
                    .containsExactly(204, 503, 503);
        }
    }

    @Test
    void aFullCapHasOneSparePlaceForPreflights() {
        Site site = new Site(CORS + "rules: {r: {concurrency: {max: 1, queue: 0}}}");
        site.begin(new Call("PUT /"));
        assertThat(site.status(preflight(OTHER))).isEqualTo(429);

        Visit first = site.begin(preflight(APP));
        assertThat(site.status(preflight(APP))).isEqualTo(429);
        first.complete(Ending.OK);

        assertThat(site.statuses(new Call("PUT /"), preflight(APP))).containsExactly(429, 200);
    }

    private static Call preflight(String origin) {
        return new Call("OPTIONS /").withHeader("Origin", origin).withHeader("Access-Control-Request-Method", "PUT");
    }
}
