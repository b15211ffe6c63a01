package dev.weir.gate;

import dev.weir.load.ConcurrencyCap;
import dev.weir.load.Permit;
import dev.weir.load.TimeBudget;
import dev.weir.rule.Concurrency;
import dev.weir.rule.KeyPart;
import dev.weir.store.Outcome;
import dev.weir.time.Pace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The last step before the application: time budgets, then concurrency. */
final class Permits {
    /**
     * A request that queues keeps the permits that it has. With the narrowest cap first, those that wait for one route
     * take up none of a cap on the whole site.
     */
    private static final Comparator<Applied> NARROWEST_FIRST = Comparator.comparing(
            applied -> Objects.requireNonNull(applied.rule.load().concurrency()),
            Comparator.comparing((Concurrency cap) -> cap.by().parts().noneMatch(KeyPart::isPersonal))
                    .thenComparingInt(Concurrency::max));

    private Permits() {}

    /** Budgets come first, so that a client that has spent its own never takes a place in a queue. */
    static CompletableFuture<Optional<Stop>> acquire(Track track, Pace pace) {
        CompletableFuture<Optional<Stop>> stop = Stop.NONE;
        List<Applied> capped = new ArrayList<>();
        for (Applied applied : track.rules) {
            if (applied.isComplete() && !applied.permitted) {
                applied.permitted = true;
                TimeBudget budget = applied.match.rule().budget();
                if (budget != null) {
                    stop = then(
                            stop,
                            track,
                            applied,
                            () -> budget.acquire(Objects.requireNonNull(applied.key()), applied.noting(pace)));
                }
                if (applied.match.rule().cap() != null) {
                    capped.add(applied);
                }
            }
        }
        capped.sort(NARROWEST_FIRST);
        for (Applied applied : capped) {
            ConcurrencyCap cap = Objects.requireNonNull(applied.match.rule().cap());
            // A script can only read the refusal of a call whose preflight got through.
            boolean spare = applied.isReadersPreflight();
            stop = then(
                    stop,
                    track,
                    applied,
                    () -> spare
                            ? cap.acquireOrSpare(applied.workKey(), applied.noting(pace))
                            : cap.acquire(applied.workKey(), applied.noting(pace)));
        }
        return stop;
    }

    private static CompletableFuture<Optional<Stop>> then(
            CompletableFuture<Optional<Stop>> before,
            Track track,
            Applied by,
            Supplier<CompletableFuture<Permit>> ask) {
        return Stop.unless(
                before,
                () -> ask.get().thenApply(permit -> {
                    if (permit.outcome() == Outcome.ADMITTED) {
                        track.account.hold(permit);
                        return Optional.empty();
                    }
                    return Optional.of(
                            permit.outcome() == Outcome.REFUSED
                                    ? Stop.limited(by, permit.retryMicros(), null)
                                    : Stop.UNAVAILABLE);
                }));
    }
}
