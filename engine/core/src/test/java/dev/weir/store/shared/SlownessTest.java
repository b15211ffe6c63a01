package dev.weir.store.shared;

import static dev.weir.store.shared.SharedStore.DEFAULT_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.store.Node;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is slow but sound is no outage, at the default timeout. */
class SlownessTest extends Simulation {
    private long now;
    private final Deadlines deadlines = new Deadlines(DEFAULT_TIMEOUT, () -> now);
    private final Health health = new Health("simulated", "", deadlines, (level, line) -> {});

    @Test
    void aStoreThatWorksOffALongQueueStaysUpUntilItFallsSilent() {
        Item item = new Item(node(PATIENT, "a: {limit: 9/day}").claims("a", "ann")[0], "ann");
        Operation peek = new Operation(Operation.Kind.PEEK, List.of(item), 0, 0);
        Lanes lanes = new Lanes(server.backend(""), deadlines, health, new Spacing(() -> now));
        health.up();
        server.freeze("ann"::equals);
        List<CompletableFuture<Void>> replies = Stream.generate(() -> lanes.send("ann", peek, () -> false))
                .limit(1 + 50 * Lanes.MAX_ITEMS)
                .toList();
        for (int call = 0; call < 50; call++) {
            pass(475);
            server.release();
        }
        assertThat(replies).filteredOn(reply -> !reply.isDone()).hasSize(Lanes.MAX_ITEMS);
        assertThat(health.isUp()).isTrue();
        pass(525);
        assertThat(health.isUp()).isFalse();
    }

    @Test
    void aFirstCallThatTakesTwoTimeoutsIsNoOutage() {
        server.freeze(shard -> true);
        CompletableFuture.delayedExecutor(2 * DEFAULT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .execute(server::thaw);
        Node node = node(DEFAULT_TIMEOUT, "a: {limit: 9/day}");
        assertThat(node.log().get(0)).contains("is connected");
    }

    private void pass(long millis) {
        long end = now + TimeUnit.MILLISECONDS.toNanos(millis);
        while (now < end) {
            now += deadlines.tickLength().toNanos();
            deadlines.tick();
            health.check();
        }
    }
}
