package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** For adapters in which a delay holds a worker thread. */
public interface BlockedThreads extends Group {

    /** How many threads may wait. */
    default int seats() {
        return MAX_WAITING;
    }

    @Test
    @Rules("seats: {match: /probe/seats, algorithm: leaky-bucket, limit: 1/4s, burst: 2}")
    default void onlySoManyThreadsWaitAndTheRestAreRefused() {
        // Each client sends two at once: one passes, and the other fits its queue but needs a seat.
        int clients = seats() + 4;
        List<CompletableFuture<Answer>> answers = Stream.generate(this::client)
                .limit(clients)
                .flatMap(client -> Stream.of(client.getLater("/probe/seats"), client.getLater("/probe/seats")))
                .toList();
        assertThat(answers.stream().map(answer -> answer.join().status()))
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(clients + seats());
    }
}
