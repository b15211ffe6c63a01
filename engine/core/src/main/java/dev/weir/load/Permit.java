package dev.weir.load;

import dev.weir.store.Outcome;

/** Leave to do a request's work, or the refusal of it. One that was admitted is ended exactly once, either way. */
public interface Permit {

    Outcome outcome();

    /** For a refusal, an estimate of when to come back. */
    default long retryMicros() {
        return 0;
    }

    /** Ends it after the work. */
    default void finish(Work work) {}

    /** Ends it with no work done. */
    default void cancel() {}

    record Refused(Outcome outcome, long retryMicros) implements Permit {}
}
