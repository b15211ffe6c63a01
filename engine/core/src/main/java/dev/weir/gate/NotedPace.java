package dev.weir.gate;

import dev.weir.time.Pace;
import dev.weir.time.WaitingRoom;
import java.util.concurrent.CompletableFuture;

/** A pace that puts each wait down to a rule. */
record NotedPace(Pace pace, Applied by) implements Pace {

    @Override
    public WaitingRoom room() {
        return pace.room();
    }

    @Override
    public <T> CompletableFuture<T> after(CompletableFuture<T> future) {
        return pace.after(future);
    }

    @Override
    public boolean passesTime() {
        return pace.passesTime();
    }

    @Override
    public CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros) {
        by.delayed();
        return pace.until(signal, micros);
    }
}
