package dev.weir.store.memory;

import dev.weir.algorithm.Meter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A part of a table: slots with linear probing, each a tag and a state. The tag is the key's hash with three flags in
 * place of the bits that chose the segment. Slots are never freed; the table replaces the whole segment instead.
 *
 * <p>A state may only be touched under its slot's lock. Inserting and retiring need the segment's monitor.
 */
final class Segment {
    static final int ABSENT = -1;
    static final int BUSY = -2;

    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final long LOCKED = 1;
    private static final long REFUSED = 2;
    private static final long TAKEN = 4;
    private static final long FLAGS = LOCKED | REFUSED | TAKEN;

    private static final int SPINS = 3;
    private static final long SPIN_NANOS = 5000;

    private static final double FULL_LOAD = 0.8;
    private static final double FRESH_LOAD = 0.62;

    /** With only a quarter to spare, a segment of a few keys would be rebuilt for every other new one. */
    private static final int LEAST_IN_USE = 32;

    private static final int ARRAY_HEADER = 16;
    private static final int OWN_BYTES = 96;

    /** Shared by all new keys, which is safe because a first charge always moves a log to a longer array. */
    private static final long[] EMPTY_LOG = new long[Meter.WORDS];

    private final int capacity;
    private final int stride;
    private final long[] words;

    /** The states, if they grow. Otherwise each follows its tag in {@link #words}. */
    private final long @Nullable [][] logs;

    private int size;

    /** The time before which looking for expired states here isn't worth it. */
    volatile long nextSweep;

    /** Makes a segment for so many keys and about a quarter more. */
    Segment(int keys, boolean growing) {
        capacity = capacityFor(keys);
        stride = growing ? 1 : 1 + Meter.WORDS;
        words = new long[capacity * stride];
        logs = growing ? new long[capacity][] : null;
    }

    private static int capacityFor(int keys) {
        return keys == 0 ? 4 : Math.max(LEAST_IN_USE, (int) (keys / FRESH_LOAD) + 4);
    }

    /** The heap that a segment for so many keys takes, without their logs. */
    static long bytesFor(int keys, boolean growing) {
        return bytes(capacityFor(keys), growing);
    }

    private static long bytes(long capacity, boolean growing) {
        return OWN_BYTES + capacity * Long.BYTES * (growing ? 2 : 1 + Meter.WORDS);
    }

    /** The heap that this segment takes, without its logs. */
    long bytes() {
        return bytes(capacity, logs != null);
    }

    long logBytes(int slot) {
        return logs == null || logs[slot] == EMPTY_LOG ? 0 : ARRAY_HEADER + (long) Long.BYTES * logs[slot].length;
    }

    /** Returns the key's slot, now locked, or {@link #ABSENT} or {@link #BUSY}. */
    int tryLock(long hash) {
        int slot = probe(hash);
        if (slot < 0) {
            return ABSENT;
        }
        return tryLockSlot(slot) ? slot : BUSY;
    }

    private boolean tryLockSlot(int slot) {
        long tag = (long) WORD.getOpaque(words, slot * stride);
        return (tag & LOCKED) == 0
                && (long) WORD.compareAndExchangeAcquire(words, slot * stride, tag, tag | LOCKED) == tag;
    }

    void unlock(int slot) {
        WORD.setRelease(words, slot * stride, words[slot * stride] & ~LOCKED);
    }

    /** Steps aside for a lock's holder, which gets through many decisions while the line stays in its cache. */
    static void backOff(int attempt) {
        if (attempt >= SPINS) {
            LockSupport.parkNanos(SPIN_NANOS);
            return;
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < SPIN_NANOS << attempt) {
            Thread.onSpinWait();
        }
    }

    /** The key's slot, or the complement of the free slot where it would go. */
    private int probe(long hash) {
        int slot = home(hash);
        while (true) {
            long tag = (long) WORD.getOpaque(words, slot * stride);
            if (tag == 0) {
                return ~slot;
            }
            if (((tag ^ hash) & ~FLAGS) == 0) {
                return slot;
            }
            slot = slot + 1 == capacity ? 0 : slot + 1;
        }
    }

    /** Reads where the key's slot is likely to be, only to bring that into the processor's cache. */
    long touchSlot(long hash) {
        int slot = home(hash);
        return words[slot * stride] + (logs == null || logs[slot] == null ? 0 : 1);
    }

    /** The same for its log, if it has one. */
    long touchLog(long hash) {
        int slot = logs == null ? ABSENT : probe(hash);
        long[] log = logs == null || slot < 0 ? null : logs[slot];
        return log == null ? 0 : log[0] + log[log.length / 2] + log[log.length - 1];
    }

    private int home(long hash) {
        return (int) (((hash >>> 32) * capacity) >>> 32);
    }

    long[] state(int slot) {
        return logs == null ? words : logs[slot];
    }

    int offset(int slot) {
        return logs == null ? slot * stride + 1 : 0;
    }

    /** Gives a slot another log, and returns by how many bytes it grew. */
    long replace(int slot, long[] log) {
        long before = logBytes(slot);
        if (logs != null) {
            logs[slot] = log;
        }
        return logBytes(slot) - before;
    }

    void clear(int slot) {
        Arrays.fill(state(slot), offset(slot), offset(slot) + Meter.WORDS, 0);
    }

    boolean isRefused(int slot) {
        return (words[slot * stride] & REFUSED) != 0;
    }

    void markRefused(int slot, boolean refused) {
        if (isRefused(slot) != refused) {
            WORD.setOpaque(words, slot * stride, words[slot * stride] ^ REFUSED);
        }
    }

    /** Gives the key a slot unless it has one. Returns false if there is no room. */
    boolean insert(long hash) {
        int found = probe(hash);
        if (found >= 0) {
            return true;
        }
        if (size >= (int) (capacity * FULL_LOAD)) {
            return false;
        }
        size++;
        if (logs != null) {
            logs[~found] = EMPTY_LOG;
        }
        WORD.setRelease(words, ~found * stride, (hash & ~FLAGS) | TAKEN);
        return true;
    }

    /** Locks every key's slot for good, so that threads look for the successor, and returns those slots. */
    int[] retire() {
        int[] slots = new int[size];
        for (int slot = 0, found = 0; found < slots.length; slot++) {
            if ((long) WORD.getOpaque(words, slot * stride) != 0) {
                for (int attempt = 0; !tryLockSlot(slot); attempt++) {
                    backOff(attempt);
                }
                slots[found++] = slot;
            }
        }
        return slots;
    }

    /** Undoes {@link #retire}. */
    void reopen(int[] slots) {
        for (int slot : slots) {
            unlock(slot);
        }
    }

    /** Takes over a key from a retired segment, before this one is published. */
    void adopt(Segment retired, int from) {
        long tag = retired.words[from * stride];
        int slot = ~probe(tag);
        System.arraycopy(retired.words, from * stride, words, slot * stride, stride);
        words[slot * stride] = tag & ~LOCKED;
        if (logs != null) {
            logs[slot] = retired.state(from);
        }
        size++;
    }
}
