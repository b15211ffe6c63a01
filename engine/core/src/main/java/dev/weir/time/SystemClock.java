package dev.weir.time;

import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * Microseconds since the epoch, from the monotonic clock. It catches up when the wall clock jumps ahead, as after a
 * suspend, but never steps back with it: that would freeze every busy key for as long as the step.
 */
public final class SystemClock implements LongSupplier {
    private static final long CHECK_INTERVAL = 1_000_000;

    /** Below this, a difference is the time between reading the two clocks. */
    private static final long JUMP = 50_000;

    private volatile long offset = currentOffset();
    private volatile long nextCheck;

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
    }

    @Override
    public long getAsLong() {
        long now = System.nanoTime() / 1000 + offset;
        if (now >= nextCheck) {
            nextCheck = now + CHECK_INTERVAL;
            catchUp();
        }
        return now;
    }

    private synchronized void catchUp() {
        long current = currentOffset();
        if (current > offset + JUMP) {
            offset = current;
        }
    }

    /** Reads the wall clock first, so that a pause in between can only make the result too small. */
    private static long currentOffset() {
        long wall = micros(Instant.now());
        return wall - System.nanoTime() / 1000;
    }
}
