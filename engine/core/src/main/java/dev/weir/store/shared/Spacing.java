package dev.weir.store.shared;

import java.util.function.LongSupplier;

/**
 * Says when a call may follow one that is still in flight. To a store nearby it never may, since a fuller batch gains
 * more. To a distant one, waiting for the call ahead would add up to a whole round trip, so a few leave in each, evenly
 * spaced. With no spacing the first callers to wake would take them all, one each.
 */
final class Spacing {
    static final int MOST_CALLS = 4;

    /** The round trip, in nanoseconds, from which a store is distant. */
    static final long DISTANT = 300_000;

    private final LongSupplier nanos;

    /** Load only ever lengthens a round trip, so the quickest tells the distance. */
    private volatile long quickest = Long.MAX_VALUE;

    Spacing(LongSupplier nanos) {
        this.nanos = nanos;
    }

    long now() {
        return nanos.getAsLong();
    }

    /** Takes the time at which a call left that has just been answered. A race only delays the lesson. */
    void answered(long left) {
        quickest = Math.min(quickest, now() - left);
    }

    boolean allowsAnother(int inFlight, long lastLeft) {
        long roundTrip = quickest;
        return roundTrip >= DISTANT && inFlight < MOST_CALLS && now() - lastLeft >= roundTrip / MOST_CALLS;
    }
}
