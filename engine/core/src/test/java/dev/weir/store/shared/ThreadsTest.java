package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.time.Loop;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ThreadsTest {

    @Test
    void aLoopOutlivesAFullHeapEvenIfItCannotBeReported() {
        AtomicInteger steps = new AtomicInteger();
        Loop loop = new Loop("test", () -> {
            if (steps.incrementAndGet() == 1) {
                Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                    throw new OutOfMemoryError("still");
                });
                throw new OutOfMemoryError("for a moment");
            }
            return Duration.ofSeconds(1);
        });
        loop.start();
        try {
            eventually("it goes on", () -> steps.get() > 1);
        } finally {
            loop.stop();
        }
    }

    @Test
    void aStartThatFailsInAnyWayClosesTheStore() {
        SimulatedServer server = new SimulatedServer();
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        // This backend can't carry the cache's purges.
        assertThatThrownBy(
                        () -> Weir.builder().storeClient(server).parse("rules: {r: {cache: {ttl: 1s, for: everyone}}}"))
                .isInstanceOf(ClassCastException.class);
        assertThat(server.closed).isTrue();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("weir-"))
                .isSubsetOf(before);
    }
}
