package dev.weir.store.memory;

import dev.weir.algorithm.Meter;
import dev.weir.store.Counter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * One counter's states. It grows, shrinks and evicts by rebuilding one small segment at a time, so no request waits
 * long and the rest of the table stays in use.
 */
final class Table {
    /** Small enough to rebuild in about a millisecond, and below the size that collectors treat specially. */
    private static final long SEGMENT_BYTES = 256 << 10;

    private static final int MAX_SEGMENTS = 1 << 14;
    private static final long SWEEP_INTERVAL = 1_000_000;

    /** In bytes of slots, not in segments, or a few empty ones would use it up. */
    private static final long SWEPT_AT_ONCE = 8 * SEGMENT_BYTES;

    /** While there is room, an expired key keeps its slot this long, since its client is likely to be back. */
    private static final long LINGER = 10_000_000;

    /** The part of a segment's keys that one eviction drops: just what makes it as roomy as a new one. */
    private static final double EVICTED = 0.23;

    private final String rule;
    private final Budget budget;
    private final Supplier<List<Table>> all;
    private final boolean growing;
    private final AtomicReferenceArray<Segment> segments;
    private final int mask;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong loan = new AtomicLong();
    private final AtomicLong nextVictim = new AtomicLong();

    /** Judges expiry and use, since a state doesn't say which tier it belongs to. */
    private volatile Meter slowest;

    /** When a reload dropped its counter, if one has. */
    long removedAt = Long.MAX_VALUE;

    Table(Counter counter, Budget budget, Supplier<List<Table>> all) {
        this.rule = counter.rule();
        this.budget = budget;
        this.all = all;
        slowest = slowest(counter);
        long maxWords = maxWords(counter);
        growing = maxWords > Meter.WORDS;
        // Eviction compares keys within a segment, so each must be able to hold several at their largest.
        long wanted = budget.ceiling() / Math.max(SEGMENT_BYTES, 16 * maxWords * Long.BYTES);
        long count = Math.min(Math.min(wanted, MAX_SEGMENTS), budget.share() / Budget.LEAST_SHARE);
        mask = Integer.highestOneBit((int) Math.max(1, count)) - 1;
        segments = new AtomicReferenceArray<>(mask + 1);
        for (int i = 0; i <= mask; i++) {
            segments.set(i, new Segment(0, growing));
            account(segments.get(i).bytes());
        }
    }

    private static Meter slowest(Counter counter) {
        return counter.meters().stream()
                .min(Comparator.comparingLong(meter -> meter.quota().permits()))
                .orElseThrow();
    }

    static long maxWords(Counter counter) {
        return counter.meters().stream().mapToLong(Meter::maxWords).max().orElseThrow();
    }

    /** Goes on under its counter as a reload has it. */
    void adopt(Counter counter, long now) {
        Meter next = slowest(counter);
        if (!next.quota().equals(slowest.quota())) {
            // A slower rate or a longer life would bring back what has expired.
            for (int i = 0; i <= mask; i++) {
                rebuild(i, segments.get(i), Reason.SWEEP, now);
            }
        }
        slowest = next;
        removedAt = Long.MAX_VALUE;
    }

    Segment segment(long hash) {
        return segments.get((int) hash & mask);
    }

    long bytes() {
        return bytes.get();
    }

    void account(long growth) {
        long owed = budget.loan(bytes.addAndGet(growth));
        if (owed != loan.get()) {
            budget.borrow(owed - loan.getAndSet(owed));
        }
    }

    /** Gives the key a slot unless it has one. The caller holds no slot. */
    void insert(long hash, long now) {
        while (true) {
            Segment segment = segment(hash);
            synchronized (segment) {
                if (segment == segment(hash) && segment.insert(hash)) {
                    return;
                }
            }
            sweepUntilRoomFor(segment.bytes() / 2, now);
            rebuild((int) hash & mask, segment, Reason.FULL, now);
        }
    }

    /** Runs {@code change} on the key's locked slot, if it has one. */
    void update(long hash, ObjIntConsumer<Segment> change) {
        for (int attempt = 0; ; attempt++) {
            Segment segment = segment(hash);
            int slot = segment.tryLock(hash);
            if (slot == Segment.ABSENT) {
                return;
            }
            if (slot != Segment.BUSY) {
                try {
                    change.accept(segment, slot);
                    return;
                } finally {
                    segment.unlock(slot);
                }
            }
            Segment.backOff(attempt);
        }
    }

    /** Makes up for logs that have grown. The caller holds no slot. */
    void keepWithinBudget(long now) {
        sweepUntilRoomFor(0, now);
        for (int tries = 0; tries < 16 * (mask + 1) && !budget.allows(bytes(), 0); tries++) {
            int index = (int) nextVictim.getAndIncrement() & mask;
            rebuild(index, segments.get(index), Reason.OVERDRAWN, now);
        }
    }

    /** Frees expired states, wherever that helps this table, so that it evicts only as a last resort. */
    private void sweepUntilRoomFor(long growth, long now) {
        if (budget.allows(bytes(), growth)) {
            return;
        }
        long swept = 0;
        for (Table table : all.get()) {
            if (budget.allows(bytes(), growth) || swept >= SWEPT_AT_ONCE) {
                return;
            }
            if (table != this && table.bytes() <= budget.share()) {
                continue;
            }
            for (int i = 0; i <= table.mask && swept < SWEPT_AT_ONCE && !budget.allows(bytes(), growth); i++) {
                Segment segment = table.segments.get(i);
                if (now >= segment.nextSweep) {
                    table.rebuild(i, segment, Reason.SWEEP, now);
                    swept += segment.bytes();
                }
            }
        }
    }

    private void rebuild(int index, Segment old, Reason reason, long now) {
        int evicted;
        synchronized (old) {
            if (segments.get(index) != old) {
                return;
            }
            int[] slots = old.retire();
            try {
                evicted = replace(index, old, slots, reason, now);
            } finally {
                if (segments.get(index) == old) {
                    // A sweep that gained nothing, or out of heap. Locked slots would hang their requests.
                    old.reopen(slots);
                }
            }
        }
        if (evicted > 0) {
            budget.evicted(rule, evicted, now);
        }
    }

    /** Publishes the successor of a retired segment, and returns how many live keys it leaves out. */
    private int replace(int index, Segment old, int[] slots, Reason reason, long now) {
        long before = old.bytes() + logBytes(old, slots);
        if (reason == Reason.FULL) {
            int[] recent = expiringAfter(now - LINGER, old, slots);
            if (bytes() + bytesFor(old, recent) - before <= budget.share()) {
                publish(index, old, recent, before, now);
                return 0;
            }
        }
        int[] live = expiringAfter(now, old, slots);
        boolean affordable = budget.allows(bytes(), bytesFor(old, live) - before);
        boolean noLarger = Segment.bytesFor(live.length, growing) <= old.bytes();
        if (affordable || (noLarger && reason != Reason.OVERDRAWN)) {
            publish(index, old, live, before, now);
            return 0;
        }
        if (reason == Reason.SWEEP) {
            old.nextSweep = nextSweep(old, live, now);
            return 0;
        }
        int[] kept = Eviction.survivors(old, live, (int) Math.ceil(live.length * EVICTED), slowest, now);
        publish(index, old, kept, before, now);
        return live.length - kept.length;
    }

    private void publish(int index, Segment old, int[] kept, long bytesBefore, long now) {
        Segment fresh = new Segment(kept.length, growing);
        for (int slot : kept) {
            fresh.adopt(old, slot);
        }
        fresh.nextSweep = nextSweep(old, kept, now);
        account(bytesFor(old, kept) - bytesBefore);
        segments.set(index, fresh);
    }

    private int[] expiringAfter(long time, Segment segment, int[] slots) {
        int[] kept = new int[slots.length];
        int count = 0;
        for (int slot : slots) {
            if (expiry(segment, slot) > time) {
                kept[count++] = slot;
            }
        }
        return Arrays.copyOf(kept, count);
    }

    private long bytesFor(Segment segment, int[] slots) {
        return Segment.bytesFor(slots.length, growing) + logBytes(segment, slots);
    }

    private long nextSweep(Segment segment, int[] slots, long now) {
        long soonest = slots.length == 0 ? now : Long.MAX_VALUE;
        for (int slot : slots) {
            soonest = Math.min(soonest, expiry(segment, slot));
        }
        return Math.max(soonest, now + SWEEP_INTERVAL);
    }

    private long expiry(Segment segment, int slot) {
        return slowest.expiry(segment.state(slot), segment.offset(slot));
    }

    private long logBytes(Segment segment, int[] slots) {
        long sum = 0;
        for (int i = 0; growing && i < slots.length; i++) {
            sum += segment.logBytes(slots[i]);
        }
        return sum;
    }

    private enum Reason {
        FULL,
        OVERDRAWN,
        SWEEP
    }
}
