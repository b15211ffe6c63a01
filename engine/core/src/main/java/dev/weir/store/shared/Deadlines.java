package dev.weir.store.shared;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;

/**
 * Watches work that must end within the timeout. Since that is the same for all, a queue is in order of expiry, and
 * watching costs a caller no lock and no timer.
 *
 * <p>Time passes here only while this JVM runs. After a long collection the store's replies are waiting to be read, and
 * it would be wrong to blame the store for them.
 */
final class Deadlines {
    private static final long LONGEST_TICK = 25_000_000;
    private static final int TICKS_IN_A_PAUSE = 4;

    private final long timeout;
    private final long tick;
    private final Queue<Watch> watches = new ConcurrentLinkedQueue<>();
    private final LongSupplier nanos;
    private long lastTick;
    private volatile long now;
    private volatile boolean closed;

    Deadlines(Duration timeout, LongSupplier nanos) {
        this.nanos = nanos;
        lastTick = nanos.getAsLong();
        this.timeout = timeout.toNanos();
        tick = Math.min(LONGEST_TICK, this.timeout / 10);
    }

    /** Runs {@code expiry} if {@code work} isn't done in time. It may run more than once. */
    void watch(CompletableFuture<?> work, Runnable expiry) {
        watches.add(new Watch(work, expiry, now));
        if (closed) {
            expiry.run();
        }
    }

    long now() {
        return now;
    }

    /** Whether a full timeout has passed since {@link #now} gave {@code start}, which was up to a tick behind. */
    boolean isOver(long start) {
        return now - start >= timeout + tick;
    }

    Duration tickLength() {
        return Duration.ofNanos(tick);
    }

    synchronized void tick() {
        long time = nanos.getAsLong();
        now = now + Math.min(time - lastTick, TICKS_IN_A_PAUSE * tick);
        lastTick = time;
        for (Watch watch = watches.peek(); watch != null; watch = watches.peek()) {
            if (!watch.work.isDone()) {
                if (!closed && !isOver(watch.start)) {
                    return;
                }
                watch.expiry.run();
            }
            watches.remove();
        }
    }

    /** Expires everything, now and from now on. */
    void close() {
        closed = true;
        tick();
    }

    private record Watch(CompletableFuture<?> work, Runnable expiry, long start) {}
}
