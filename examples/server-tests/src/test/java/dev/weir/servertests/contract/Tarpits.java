package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Refusals that are held back. */
public interface Tarpits extends Group {

    @Test
    @Rules("sticky: {match: /work/sticky, limit: 1/h, tarpit: 300ms..400ms}")
    default void aRefusalIsHeldAndThenSentWhole() {
        Client client = client();
        assertThat(client.get("/work/sticky").status()).isEqualTo(200);
        long start = System.nanoTime();
        Answer refusal = client.get("/work/sticky");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.headers()).containsKey("Retry-After");
        assertThat(refusal.body()).contains("rate_limited");
        assertThat(runs("/work/sticky").count()).isEqualTo(1);
    }

    @Test
    @Rules("flooded: {match: /probe/flooded, limit: 1/h, tarpit: 5s..6s}")
    default void twoThousandTarpittedRequestsLeaveRoomForAnotherClient() throws Exception {
        Client flooder = client();
        assertThat(flooder.get("/probe/flooded").status()).isEqualTo(200);
        List<Wire> flood = new ArrayList<>();
        try {
            int servedMeanwhile = 0;
            while (flood.size() < 2000) {
                // Each batch is larger than the server's pool, and fits its queue of connections.
                for (int i = 0; i < 50; i++) {
                    flood.add(new Wire(flooder, "GET", "/probe/flooded"));
                }
                try (Wire other = new Wire(client(), "GET", "/probe/flooded")) {
                    assertThat(other.status()).isEqualTo(200);
                }
                if (flood.size() > 50 && flood.stream().limit(50).anyMatch(wire -> !wire.isAnswered())) {
                    servedMeanwhile++;
                }
            }
            assertThat(servedMeanwhile)
                    .as("clients served while the first refusals were held")
                    .isPositive();
            for (Wire wire : flood) {
                assertThat(wire.status()).isEqualTo(429);
            }
        } finally {
            for (Wire wire : flood) {
                wire.close();
            }
        }
    }
}
