package dev.weir.time;

import java.util.concurrent.CompletableFuture;

/**
 * How one request waits: on its thread, or with none. The engine's steps are written once, as futures. At a blocking
 * pace each future is complete by the time it is returned, so every step runs on the request's own thread.
 */
public interface Pace {

    /** Where a request must get a seat before it waits for anything but the store or its own body. */
    WaitingRoom room();

    /** Waits for a future that is sure to complete. */
    default <T> CompletableFuture<T> after(CompletableFuture<T> future) {
        return future;
    }

    /** Whether waiting takes any time, so that asking again afterwards can help. */
    default boolean passesTime() {
        return true;
    }

    /** Waits until {@code signal} completes or the time is up, and tells whether it completed. */
    CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros);

    default CompletableFuture<Boolean> sleep(long micros) {
        return until(new CompletableFuture<Void>(), micros);
    }
}
