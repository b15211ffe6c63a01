package dev.weir.load;

import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.time.Pace;
import dev.weir.time.Retry;
import dev.weir.time.WaitingRoom;
import java.util.concurrent.CompletableFuture;

/** Gets a decision for a request that may wait: in a leaky bucket's queue, or for others' reservations to settle. */
public final class Turns {
    /** Enough for several rounds of password hashing. */
    public static final long SETTLING_MICROS = 3_000_000;

    private Turns() {}

    public static CompletableFuture<Outcome> take(Store store, Claim[] claims, WaitingRoom room, Pace pace) {
        CompletableFuture<Outcome> first = pace.after(store.decide(claims, 0));
        if (first.getNow(Outcome.UNAVAILABLE) == Outcome.ADMITTED) {
            return first;
        }
        return Retry.whileBusy(
                        first,
                        () -> pace.after(store.decide(claims, 0)),
                        outcome -> outcome == Outcome.REFUSED && Claims.isBusy(claims),
                        SETTLING_MICROS,
                        room,
                        pace)
                .thenCompose(outcome -> outcome == Outcome.REFUSED && Claims.retryIn(claims) == 0
                        ? room.seated(() -> queue(store, claims, pace), outcome.now())
                        : outcome.now());
    }

    /** A place in a queue is asked for only once there is a seat to wait in, so it never has to be given up. */
    private static CompletableFuture<Outcome> queue(Store store, Claim[] claims, Pace pace) {
        return pace.after(store.decide(claims, Long.MAX_VALUE))
                .thenCompose(outcome -> outcome == Outcome.ADMITTED
                        ? pace.sleep(Claims.delay(claims)).thenApply(unused -> outcome)
                        : outcome.now());
    }
}
