package dev.weir.store;

import java.util.concurrent.CompletableFuture;

/** How a decision went. */
public enum Outcome {
    /** Every claim fit, and all were charged. */
    ADMITTED,

    /** A claim didn't fit, and none was charged. */
    REFUSED,

    /** The store didn't answer, and a claim's rule says to refuse then. */
    UNAVAILABLE;

    @SuppressWarnings("ImmutableEnumChecker") // complete from the start
    private final CompletableFuture<Outcome> known = CompletableFuture.completedFuture(this);

    /** This outcome as an answer that is ready at once, with nothing allocated. */
    public CompletableFuture<Outcome> now() {
        return known;
    }
}
