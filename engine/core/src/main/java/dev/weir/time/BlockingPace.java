package dev.weir.time;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits on the calling thread. An interrupt cancels the future, and stays set. */
public record BlockingPace(WaitingRoom room) implements Pace {

    @Override
    public <T> CompletableFuture<T> after(CompletableFuture<T> future) {
        if (!future.isDone()) {
            future.handle((value, failure) -> true).join();
        }
        return future;
    }

    @Override
    public CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros) {
        try {
            signal.get(micros, TimeUnit.MICROSECONDS);
        } catch (TimeoutException | ExecutionException e) {
            // Whether the signal came is told below.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
            cancelled.cancel(false);
            return cancelled;
        }
        return CompletableFuture.completedFuture(signal.isDone());
    }
}
