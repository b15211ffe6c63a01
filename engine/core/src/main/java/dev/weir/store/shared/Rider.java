package dev.weir.store.shared;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** An operation that waits for its call, or for the reply to it. */
record Rider(Operation operation, BooleanSupplier abandoned, CompletableFuture<Void> reply) {

    void finish(@Nullable Throwable failure) {
        if (failure == null) {
            reply.complete(null);
        } else {
            reply.completeExceptionally(failure);
        }
    }
}
