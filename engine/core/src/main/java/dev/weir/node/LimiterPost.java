package dev.weir.node;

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
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import java.util.Objects;

/** A limiter on duty until the next reload, with all that a call needs at hand. */
public final class LimiterPost {
    public final boolean shadow;
    public final Store store;
    public final RuleCounts counts;
    public final Engine engine;
    private final Policy policy;
    private final Limits limits;
    private final HotCount admitted;
    private final HotCount refused;
    private final Sampler admissions;
    private final Sampler refusals;

    /** A call is picked when it ends, so the one after it is timed, with this weight. A race only costs a sample. */
    private int timeNext = 1;

    LimiterPost(Policy policy, Engine engine) {
        this.policy = policy;
        this.engine = engine;
        limits = policy.limits();
        shadow = policy.mode() == Mode.SHADOW;
        store = engine.store();
        counts = engine.figures().of(policy.rule());
        admitted = counts.admitted;
        refused = counts.refused;
        admissions = engine.figures().calls;
        refusals = engine.figures().refusals;
    }

    public Claim[] claims(String key, long cost) {
        if (cost < 1 || cost > limits.maxCost()) {
            throw new IllegalArgumentException(
                    "a cost for '" + policy.name() + "' is from 1 to " + limits.maxCost() + ", not " + cost);
        }
        return limits.claims(new Key(Key.Kind.GIVEN, Objects.requireNonNull(key, "key")), cost);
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
        if (outcome == Outcome.ADMITTED) {
            int weight = admissions.pick(admitted.increment());
            if (weight > 0) {
                observeAdmission(claims, weight);
            }
        } else if (outcome == Outcome.REFUSED && !shadow) {
            int weight = refusals.pick(refused.increment());
            if (weight > 0) {
                observeRefusal(claims, weight);
            }
        } else {
            countRare(outcome, claims);
        }
    }

    private void observeAdmission(Claim[] claims, int weight) {
        timeNext = weight;
        engine.figures().admitted(policy.rule(), claims);
    }

    private void observeRefusal(Claim[] claims, int weight) {
        timeNext = weight;
        engine.figures().refused(refusal(claims), weight);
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
