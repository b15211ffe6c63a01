package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests that wait their turn. */
public interface Delays extends Group {

    @Test
    @Rules("paced: {match: /*/paced, algorithm: leaky-bucket, limit: 4/s, burst: 4}")
    default void delayedRequestsAreSpacedAndPassThroughEveryFilter() {
        Client ann = client().basic("ann", Probe.PASSWORD);
        long start = System.nanoTime();
        List<CompletableFuture<Answer>> answers = Stream.generate(() -> ann.getLater("/secure/paced?do=user"))
                .limit(4)
                .toList();
        assertThat(answers.stream().map(CompletableFuture::join)).allSatisfy(answer -> {
            assertThat(answer.body()).isEqualTo("ann");
            assertThat(answer.header("X-Probe-Filtered")).isEqualTo("yes");
        });
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(745));
    }

    @Test
    default void aDelayedRequestKeepsItsBody() {
        Client client = client();
        for (String form : List.of("a=1", "b=2")) {
            assertThat(client.post("/probe/paced?do=echo", form).body()).isEqualTo(form);
        }
    }

    @Test
    @Rules("nodelay: {match: /probe/nodelay, algorithm: leaky-bucket, limit: 1/h, burst: 3, nodelay: true}")
    default void nodelayPassesTheBurstAtOnce() {
        assertThat(client().statuses(4, "/probe/nodelay")).containsExactly(200, 200, 200, 429);
    }
}
