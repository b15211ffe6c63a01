package dev.weir.log;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a warning that a flood or an outage would repeat to one line a minute. Any thread may ask. */
public final class OnceAMinute {
    private static final long NEVER = Long.MIN_VALUE;

    private final AtomicLong last = new AtomicLong(NEVER);

    /** Whether to write the line now. If so, the next minute's calls say no. */
    public boolean isDue() {
        return isDue(System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    /** The same by the caller's own clock, which must be the same one in every call. */
    public boolean isDue(long now, TimeUnit unit) {
        long before = last.get();
        return (before == NEVER || unit.toMinutes(now - before) >= 1) && last.compareAndSet(before, now);
    }
}
