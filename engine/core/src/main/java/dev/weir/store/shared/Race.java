package dev.weir.store.shared;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** For a question that any shard of a store can answer. */
@SuppressWarnings("FutureReturnValueIgnored") // the first one's failure stands for all
public final class Race {
    private Race() {}

    /** Succeeds with the first that does. If all fail, it fails as the first in the list did. */
    public static <T extends @Nullable Object> CompletableFuture<T> firstSuccess(List<CompletableFuture<T>> tries) {
        CompletableFuture<T> any = new CompletableFuture<>();
        CompletableFuture.allOf(tries.stream()
                        .map(attempt -> attempt.thenAccept(any::complete))
                        .toArray(CompletableFuture<?>[]::new))
                .whenComplete((nothing, some) -> tries.get(0).whenComplete((value, failure) -> {
                    if (failure != null) {
                        any.completeExceptionally(failure);
                    }
                }));
        return any;
    }
}
