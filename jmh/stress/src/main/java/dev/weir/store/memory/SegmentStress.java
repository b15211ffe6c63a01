package dev.weir.store.memory;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** A slot's lock, and what a thread that takes no monitor sees of an insert. Any outcome that isn't listed fails. */
public final class SegmentStress {
    private static final long KEY = 8;

    /** Has the same home slot as {@link #KEY}. */
    private static final long NEIGHBOUR = 16;

    private SegmentStress() {}

    private static Segment holding(long hash, boolean growing) {
        Segment segment = new Segment(1, growing);
        segment.insert(hash);
        return segment;
    }

    private static int lock(Segment segment, long hash) {
        int slot = segment.tryLock(hash);
        while (slot == Segment.BUSY) {
            Thread.onSpinWait();
            slot = segment.tryLock(hash);
        }
        return slot;
    }

    /** Adds to both words of the key's state, and returns the sum of what they were. */
    private static int add(Segment segment, long hash) {
        int slot = lock(segment, hash);
        long first = segment.state(slot)[segment.offset(slot)]++;
        long second = segment.state(slot)[segment.offset(slot) + 1]++;
        segment.markRefused(slot, !segment.isRefused(slot));
        segment.unlock(slot);
        return (int) (first + second);
    }

    /** The lock excludes, and its next holder sees both words, though a flag in the same tag changes meanwhile. */
    @JCStressTest
    @Outcome(
            id = {"0, 2, 4", "2, 0, 4"},
            expect = ACCEPTABLE,
            desc = "One after the other")
    @State
    public static class Exclusion {
        private final Segment segment = holding(KEY, false);

        @Actor
        public void one(III_Result result) {
            result.r1 = add(segment, KEY);
        }

        @Actor
        public void other(III_Result result) {
            result.r2 = add(segment, KEY);
        }

        @Arbiter
        public void check(III_Result result) {
            result.r3 = add(segment, KEY);
        }
    }

    /** The control: without the lock, the same harness sees updates get lost. */
    @JCStressTest
    @Outcome(id = "2", expect = ACCEPTABLE, desc = "No race this time")
    @Outcome(id = "1", expect = ACCEPTABLE_INTERESTING, desc = "An update was lost")
    @State
    public static class Unlocked {
        private final Segment segment = holding(KEY, false);

        @Actor
        public void one() {
            segment.state(0)[segment.offset(0)]++;
        }

        @Actor
        public void other() {
            segment.state(0)[segment.offset(0)]++;
        }

        @Arbiter
        public void check(I_Result result) {
            result.r1 = (int) segment.state(0)[segment.offset(0)];
        }
    }

    /** Whoever finds a new key also finds its log. */
    @JCStressTest
    @Outcome(id = "-1", expect = ACCEPTABLE, desc = "Not there yet")
    @Outcome(id = "2", expect = ACCEPTABLE, desc = "There, with an empty log")
    @State
    public static class Publication {
        private final Segment segment = new Segment(1, true);

        @Actor
        public void insert() {
            segment.insert(KEY);
        }

        @Actor
        public void find(I_Result result) {
            int slot = segment.tryLock(KEY);
            result.r1 = slot < 0 ? slot : segment.state(slot).length;
        }
    }

    /** A log that has moved to a longer array is seen whole by the lock's next holder. */
    @JCStressTest
    @Outcome(
            id = {"2, 0", "3, 7"},
            expect = ACCEPTABLE,
            desc = "The old log or the new")
    @State
    public static class MovedLog {
        private final Segment segment = holding(KEY, true);

        @Actor
        public void move() {
            int slot = lock(segment, KEY);
            segment.replace(slot, new long[] {7, 7, 7});
            segment.unlock(slot);
        }

        @Actor
        public void read(II_Result result) {
            int slot = lock(segment, KEY);
            result.r1 = segment.state(slot).length;
            result.r2 = (int) segment.state(slot)[0];
            segment.unlock(slot);
        }
    }

    /** An insert probes past a slot whose flags are changing, and neither takes it nor disturbs it. */
    @JCStressTest
    @Outcome(id = "2, 2", expect = ACCEPTABLE, desc = "Each key has its own state")
    @State
    public static class Probing {
        private final Segment segment = holding(KEY, false);

        @Actor
        public void update() {
            add(segment, KEY);
        }

        @Actor
        public void insert() {
            segment.insert(NEIGHBOUR);
            add(segment, NEIGHBOUR);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = add(segment, KEY);
            result.r2 = add(segment, NEIGHBOUR);
        }
    }
}
