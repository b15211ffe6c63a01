package dev.weir.node;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import dev.weir.figure.HotCount;
import dev.weir.figure.RuleCounts;
import dev.weir.figure.Sampler;
import dev.weir.gate.Engine;
import dev.weir.key.Key;
import dev.weir.log.Incident;
import dev.weir.rule.Limits;
import dev.weir.rule.Mode;
import dev.weir.rule.Policy;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.store.memory.MemoryStore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A limiter on duty until the next reload, with all that a call needs at hand. */
public final class LimiterPost {
    private static final long OUTAGE_RETRY = 1_000_000;

    public final Store store;
    public final RuleCounts counts;
    public final Engine engine;
    private final Policy policy;
    private final boolean shadow;
    private final Limits limits;
    private final long maxCost;
    private final HotCount admitted;
    private final HotCount refused;
    private final Sampler admissions;
    private final Sampler refusals;

    /** The store, if it is in memory and the limiter enforces just the one window that follows. */
    private final @Nullable MemoryStore alone;

    private final Counter counter;
    private final Meter meter;

    /** A call is picked when it ends, so the one after it is timed, with this weight. A race only costs a sample. */
    private int timeNext = 1;

    LimiterPost(Policy policy, Engine engine) {
        this.policy = policy;
        this.engine = engine;
        limits = policy.limits();
        shadow = policy.mode() == Mode.SHADOW;
        store = engine.store();
        maxCost = limits.maxCost();
        Claim[] windows = limits.claims(new Key(Key.Kind.GIVEN, ""), 1);
        alone = windows.length == 1 && !shadow && store instanceof MemoryStore memory ? memory : null;
        counter = windows[0].counter();
        meter = windows[0].meter();
        counts = engine.figures().of(policy.rule());
        admitted = counts.admitted;
        refused = counts.refused;
        admissions = engine.figures().calls;
        refusals = engine.figures().refusals;
    }

    public Claim[] claims(String key, long cost) {
        check(key, cost);
        return limits.claims(new Key(Key.Kind.GIVEN, key), cost);
    }

    private void check(String key, long cost) {
        Objects.requireNonNull(key, "key");
        if (cost < 1 || cost > maxCost) {
            throw new IllegalArgumentException(
                    "a cost for '" + policy.name() + "' is from 1 to " + maxCost + ", not " + cost);
        }
    }

    /** Decides with no patience, and counts the call. The reading, which sums up all windows, fits if it is allowed. */
    public Reading take(String key, long cost) {
        MemoryStore memory = alone;
        if (memory != null && timeNext == 0) {
            check(key, cost);
            Reading reading = new Reading();
            Outcome outcome = memory.decideAlone(counter, meter, Key.Kind.GIVEN, key, cost, reading);
            if (outcome != null) {
                int weight = tally(outcome);
                if (weight > 0) {
                    observe(outcome, claimsWith(reading, key, cost), weight);
                }
                return reading;
            }
        }
        return takeClaims(key, cost);
    }

    private Claim[] claimsWith(Reading reading, String key, long cost) {
        Claim[] claims = claims(key, cost);
        claims[0].set(reading.retryIn(), reading.delay(), reading.remaining(), reading.resetIn(), reading.stamp());
        return claims;
    }

    private Reading takeClaims(String key, long cost) {
        Claim[] claims = claims(key, cost);
        Outcome outcome = decide(claims);
        count(outcome, claims);
        return summary(outcome, claims);
    }

    /** What the windows say together. Its {@code retryIn} is 0 only if the call is allowed, and includes any queue. */
    public Reading summary(Outcome outcome, Claim[] claims) {
        long wait = 0;
        long resetIn = 0;
        long remaining = Long.MAX_VALUE;
        for (Claim claim : claims) {
            wait = Math.max(wait, Math.max(claim.retryIn(), claim.delay()));
            resetIn = Math.max(resetIn, claim.resetIn());
            remaining = claim.source() == Claim.Source.NONE ? remaining : Math.min(remaining, claim.remaining());
        }
        long retryIn = shadow || outcome == Outcome.ADMITTED ? 0 : wait > 0 ? wait : OUTAGE_RETRY;
        Reading summary = new Reading();
        summary.set(retryIn, 0, remaining == Long.MAX_VALUE ? 0 : remaining, resetIn, 0);
        return summary;
    }

    /** Decides with no patience. */
    public Outcome decide(Claim[] claims) {
        return timeNext == 0 ? store.decide(claims, 0).join() : decideTimed(claims);
    }

    private Outcome decideTimed(Claim[] claims) {
        int weight = timeNext;
        timeNext = 0;
        long start = System.nanoTime();
        Outcome outcome = store.decide(claims, 0).join();
        engine.figures().decided(System.nanoTime() - start, weight);
        return outcome;
    }

    /** Counts how a call ended. */
    public void count(Outcome outcome, Claim[] claims) {
        if (outcome == Outcome.UNAVAILABLE || (shadow && outcome == Outcome.REFUSED)) {
            countRare(outcome, claims);
            return;
        }
        int weight = tally(outcome);
        if (weight > 0) {
            observe(outcome, claims, weight);
        }
    }

    /** Returns the call's weight if it is picked for a closer look, or else 0. */
    private int tally(Outcome outcome) {
        return outcome == Outcome.ADMITTED ? admissions.pick(admitted.increment()) : refusals.pick(refused.increment());
    }

    private void observe(Outcome outcome, Claim[] claims, int weight) {
        timeNext = weight;
        if (outcome == Outcome.ADMITTED) {
            engine.figures().admitted(policy.rule(), claims);
        } else {
            engine.figures().refused(refusal(claims), weight);
        }
    }

    /** A refusal is logged only in shadow mode, since otherwise the caller learns of it. */
    private void countRare(Outcome outcome, Claim[] claims) {
        if (outcome == Outcome.UNAVAILABLE) {
            counts.preempted.increment();
        } else {
            counts.shadowRefused.increment();
            engine.witness().accept(refusal(claims));
        }
    }

    private Incident refusal(Claim[] claims) {
        return new Incident(shadow, "rate_limited", policy.rule(), claims[0].key(), null, null, 0);
    }
}
