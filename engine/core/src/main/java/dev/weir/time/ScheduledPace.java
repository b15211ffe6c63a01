package dev.weir.time;

import java.util.concurrent.CompletableFuture;

/** Waits without a thread. What follows a wait runs on the thread that ends it. */
public record ScheduledPace(WaitingRoom room, Timer timer) implements Pace {

    @Override
    public CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros) {
        CompletableFuture<Boolean> woken = signal.handle((value, failure) -> true);
        if (!woken.isDone()) {
            timer.schedule(() -> woken.complete(false), micros);
        }
        return woken;
    }
}
