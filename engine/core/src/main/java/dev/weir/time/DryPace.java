package dev.weir.time;

import java.util.concurrent.CompletableFuture;

/** Skips every wait, for shadow rules: a delay is over at once, and what is busy stays so. */
public enum DryPace implements Pace {
    INSTANCE;

    private static final WaitingRoom ENDLESS = new WaitingRoom(Integer.MAX_VALUE);

    @Override
    public WaitingRoom room() {
        return ENDLESS;
    }

    @Override
    public boolean passesTime() {
        return false;
    }

    @Override
    public CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros) {
        return CompletableFuture.completedFuture(signal.isDone());
    }
}
