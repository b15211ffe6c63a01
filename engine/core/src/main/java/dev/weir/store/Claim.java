package dev.weir.store;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import dev.weir.key.Key;

/** One limit's part in a decision: what is asked of the store and, once it has decided, what it read. */
public final class Claim extends Reading {
    /** In place of a time, for a charge that no later stage gives back. */
    public static final long FINAL = -1;

    private final Counter counter;
    private final Meter meter;
    private final Key key;
    private final long cost;
    private final Role role;
    private long provisionalFor = FINAL;
    private Source source = Source.STORE;

    public Claim(Counter counter, Meter meter, Key key, long cost) {
        this(counter, meter, key, cost, Role.TAKE);
    }

    public Claim(Counter counter, Meter meter, Key key, long cost, Role role) {
        this.role = role;
        this.counter = counter;
        this.meter = meter;
        this.key = key;
        this.cost = cost;
    }

    public Counter counter() {
        return counter;
    }

    public Meter meter() {
        return meter;
    }

    public Key key() {
        return key;
    }

    public long cost() {
        return cost;
    }

    public Role role() {
        return role;
    }

    /** A new claim on the same state. */
    public Claim again(long cost, Role role) {
        return new Claim(counter, meter, key, cost, role);
    }

    /**
     * How many microseconds the request may spend waiting before a later stage refuses it and gives this charge back, or
     * {@link #FINAL}. The store's own delays come on top.
     */
    public long provisionalFor() {
        return provisionalFor;
    }

    public void provisionalFor(long micros) {
        provisionalFor = micros;
    }

    @Override
    public boolean fits(long patience) {
        return role == Role.FORCE || super.fits(patience);
    }

    public Source source() {
        return source;
    }

    public void source(Source source) {
        this.source = source;
    }

    /** What a claim does in a decision. */
    public enum Role {
        /** Must fit, and is charged. */
        TAKE,

        /** The same, on a counter whose charges are often given back: a refusal by it says nothing of the next moment. */
        RESERVE,

        /** Must fit, but is neither charged nor refunded, and creates no state. */
        CHECK,

        /** Is charged whether it fits or not, for use that has happened already. Its cost is at most the burst. */
        FORCE
    }

    /** Where the reading came from, and so where a refund goes. */
    public enum Source {
        STORE,

        /** This node's share of the limit, during an outage. */
        FALLBACK,

        /** Nowhere: the claim wasn't looked at, so it has no reading and was not charged. */
        NONE
    }
}
