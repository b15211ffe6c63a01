package dev.weir.store.memory;

import dev.weir.log.Log;
import dev.weir.log.OnceAMinute;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Divides the ceiling among the tables. Half is split into equal shares, and the other half is a pool for whichever
 * tables need more. Nothing live is ever taken back, so a flood on one rule can't push out another rule's state.
 */
final class Budget {
    /** Room for one segment with a few keys. */
    static final long LEAST_SHARE = 2048;

    private final long ceiling;
    private volatile long share;
    private final long pool;
    private final Log log;
    private final AtomicLong borrowed = new AtomicLong();
    private final AtomicLong evictions = new AtomicLong();
    private final OnceAMinute warning = new OnceAMinute();

    Budget(long ceiling, Log log) {
        this.ceiling = ceiling;
        this.log = log;
        pool = ceiling / 2;
    }

    void requireRoomFor(int tables) {
        if (pool / Math.max(1, tables) < LEAST_SHARE) {
            throw new IllegalArgumentException("max-size is too small for " + tables + " limits; raise it to at least "
                    + (2 * LEAST_SHARE * tables / 1024) + "KB");
        }
    }

    /** Returns whether the shares are of any use. Each table's {@link #loan} changes, and is to be borrowed anew. */
    boolean divideAmong(int tables) {
        share = pool / Math.max(1, tables);
        return share >= LEAST_SHARE;
    }

    boolean isOverdrawn() {
        return borrowed.get() > pool;
    }

    long ceiling() {
        return ceiling;
    }

    long share() {
        return share;
    }

    void requireRoomFor(String rule, long stateBytes) {
        if (stateBytes > pool) {
            throw new IllegalArgumentException("one key of '" + rule + "' can take " + (stateBytes >> 10)
                    + "KB, over half of the store's max-size; raise that, or use sliding-window");
        }
    }

    /** Whether a table of {@code bytes} may grow by {@code growth}. */
    boolean allows(long bytes, long growth) {
        long loan = loan(bytes + growth);
        return loan == 0 || borrowed.get() - loan(bytes) + loan <= pool;
    }

    void borrow(long bytes) {
        borrowed.addAndGet(bytes);
    }

    /** What a table of this size takes from the pool. */
    long loan(long bytes) {
        return Math.max(0, bytes - share);
    }

    void evicted(String rule, int keys, long now) {
        long total = evictions.addAndGet(keys);
        if (warning.isDue(now, TimeUnit.MICROSECONDS)) {
            log.write(
                    Level.WARNING,
                    "The memory store is full and forgets the least used keys of '" + rule + "' (" + total
                            + " evictions so far). Unless this is a flood, raise the store's max-size.");
        }
    }

    long evictions() {
        return evictions.get();
    }
}
