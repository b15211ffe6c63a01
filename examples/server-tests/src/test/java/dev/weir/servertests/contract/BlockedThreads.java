package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Stalls;
import java.time.Duration;
import java.util.Collections;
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

    /** Each client sends two at once: one passes, and the other fits its queue but needs a seat. */
    private int passedOf(int clients) {
        List<CompletableFuture<Answer>> answers = Stream.generate(this::client)
                .limit(clients)
                .flatMap(client -> Stream.of(client.getLater("/probe/seats"), client.getLater("/probe/seats")))
                .toList();
        List<Integer> statuses = new Crowd(answers).statuses();
        assertThat(statuses).isSubsetOf(List.of(200, 429));
        return Collections.frequency(statuses, 200);
    }

    @Test
    @Rules("seats: {match: /probe/seats, algorithm: leaky-bucket, limit: 1/4s, burst: 2}")
    default void onlySoManyThreadsWaitAndTheRestAreRefused() throws Exception {
        int clients = seats() + 4;
        // A stall that outlasts the wait frees seats for latecomers.
        Stalls.repeatIfSlowerThan(
                Duration.ofSeconds(4), round -> assertThat(passedOf(clients)).isEqualTo(clients + seats()));
    }
}
