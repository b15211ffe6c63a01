package dev.weir.store.memory;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import dev.weir.store.StoreContext;
import java.time.Duration;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/** Whole decisions, which hold several slots. Any outcome that isn't listed fails, and so does a deadlock. */
public final class StoreStress {
    private static final long NOW = 1_000_000;
    private static final KeyText KEY_TEXT = new KeyText("");
    private static final Counter BUCKET = onePermit(0, Algorithm.TOKEN_BUCKET);
    private static final Counter LOG = onePermit(1, Algorithm.SLIDING_WINDOW);

    private StoreStress() {}

    private static Counter onePermit(int index, Algorithm algorithm) {
        Meter meter = Quota.of(algorithm, 1, Window.of(Duration.ofDays(1))).meter();
        return new Counter(index, "rule", List.of(meter), OnFailure.LOCAL);
    }

    private static MemoryStore open() {
        return new MemoryStore(
                new StoreContext(List.of(BUCKET, LOG), "", KEY_TEXT, () -> NOW, (level, line) -> {}), 64 << 10);
    }

    private static Claim claim(Counter counter, String key) {
        return new Claim(counter, counter.meters().get(0), new Key(Key.Kind.USER, key), 1);
    }

    private static int admitted(MemoryStore store, Claim... claims) {
        return store.decide(claims, 0).join() == dev.weir.store.Outcome.ADMITTED ? 1 : 0;
    }

    /** Two decisions want the same two permits, in opposite orders. */
    @JCStressTest
    @Outcome(
            id = {"1, 0", "0, 1"},
            expect = ACCEPTABLE,
            desc = "Exactly one gets them")
    @State
    public static class OppositeOrders {
        private final MemoryStore store = open();

        @Actor
        public void one(II_Result result) {
            result.r1 = admitted(store, claim(BUCKET, "a"), claim(LOG, "a"));
        }

        @Actor
        public void other(II_Result result) {
            result.r2 = admitted(store, claim(LOG, "a"), claim(BUCKET, "a"));
        }
    }

    /** The loser of a shared permit keeps its own. */
    @JCStressTest
    @Outcome(
            id = {"1, 0, 1", "0, 1, 1"},
            expect = ACCEPTABLE,
            desc = "One is admitted, and the other's permit is left")
    @State
    public static class AllOrNothing {
        private final MemoryStore store = open();

        @Actor
        public void one(III_Result result) {
            result.r1 = admitted(store, claim(BUCKET, "a"), claim(LOG, "shared"));
        }

        @Actor
        public void other(III_Result result) {
            result.r2 = admitted(store, claim(BUCKET, "b"), claim(LOG, "shared"));
        }

        @Arbiter
        public void check(III_Result result) {
            result.r3 = admitted(store, claim(BUCKET, "a")) + admitted(store, claim(BUCKET, "b"));
        }
    }
}
