package dev.weir.store.memory;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.key.Key;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import java.time.Duration;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** Charges that race with a segment's replacement. Any outcome that isn't listed fails. */
public final class TableStress {
    private static final long NOW = 1_000_000;
    private static final Meter METER =
            Quota.of(Algorithm.FIXED_WINDOW, 100, Window.of(Duration.ofDays(1))).meter();
    private static final Counter COUNTER = new Counter(0, "rule", List.of(METER), OnFailure.LOCAL);

    /** What a table's first segment takes before it is replaced. */
    private static final int FULL = 3;

    private TableStress() {}

    /** A table of one segment, with keys from 1 that have been charged once. */
    private static Table holding(int keys) {
        Budget budget = new Budget(64 << 10, (level, line) -> {});
        budget.divideAmong(1);
        Table table = new Table(COUNTER, budget, List::of);
        for (int key = 1; key <= keys; key++) {
            charge(table, key);
        }
        return table;
    }

    private static void charge(Table table, int key) {
        Claim claim = new Claim(COUNTER, METER, new Key(Key.Kind.USER, ""), 1);
        // As in the store: a rebuild may drop a new key before its first charge, which then inserts it again.
        while (claim.stamp() == 0) {
            table.insert(hash(key), NOW);
            table.update(hash(key), (segment, slot) -> {
                METER.read(segment.state(slot), segment.offset(slot), NOW, 1, claim);
                METER.charge(segment.state(slot), segment.offset(slot), NOW, 1, claim);
            });
        }
    }

    private static int used(Table table, int key) {
        long[] used = {-1};
        table.update(
                hash(key), (segment, slot) -> used[0] = METER.used(segment.state(slot), segment.offset(slot), NOW));
        return (int) used[0];
    }

    private static long hash(int key) {
        return (long) key << 60;
    }

    /** A key that is read while its segment is replaced is never missing. */
    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Found in the old segment or the new")
    @State
    public static class ReadDuringRebuild {
        private final Table table = holding(FULL);

        @Actor
        public void read(I_Result result) {
            result.r1 = used(table, 1);
        }

        @Actor
        public void grow() {
            charge(table, FULL + 1);
        }
    }

    /** A charge never lands in a segment that has been copied. */
    @JCStressTest
    @Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "Both charges are kept")
    @State
    public static class ChargeDuringRebuild {
        private final Table table = holding(FULL);

        @Actor
        public void again() {
            charge(table, 1);
        }

        @Actor
        public void grow() {
            charge(table, FULL + 1);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = used(table, 1);
            result.r2 = used(table, FULL + 1);
        }
    }

    /** Two threads that meet a new key, and a full segment, give it one slot. */
    @JCStressTest
    @Outcome(id = "2, 1", expect = ACCEPTABLE, desc = "Both charges are in one state")
    @State
    public static class SameNewKey {
        private final Table table = holding(FULL);

        @Actor
        public void one() {
            charge(table, FULL + 1);
        }

        @Actor
        public void other() {
            charge(table, FULL + 1);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = used(table, FULL + 1);
            result.r2 = used(table, 1);
        }
    }

    /** One new key takes the last slot, and the other replaces the segment under it. */
    @JCStressTest
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Both keys are kept")
    @State
    public static class LastSlot {
        private final Table table = holding(FULL - 1);

        @Actor
        public void one() {
            charge(table, FULL);
        }

        @Actor
        public void other() {
            charge(table, FULL + 1);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = used(table, FULL);
            result.r2 = used(table, FULL + 1);
        }
    }
}
