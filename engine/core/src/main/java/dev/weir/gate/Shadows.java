package dev.weir.gate;

import dev.weir.load.Work;
import dev.weir.rule.Caller;
import dev.weir.store.Claim;
import dev.weir.time.DryPace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A request's shadow rules. They are tried once the enforcing ones have let it pass. Nothing waits for them, so they
 * read all that they need of the request at once, and then queue up their dealings with the store.
 */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a shadow rule
final class Shadows {
    private final Facilities facilities;
    private final Caller caller;
    private List<Applied> untried = List.of();
    private List<Trial> trials = List.of();

    private record Trial(Track track, CompletableFuture<Void> decided) {}

    Shadows(Facilities facilities, Caller caller) {
        this.facilities = facilities;
        this.caller = caller;
    }

    void add(Applied applied) {
        if (untried.isEmpty()) {
            untried = new ArrayList<>();
            trials = new ArrayList<>();
        }
        untried.add(applied);
    }

    /** Tries, together, the rules for which enough is known. */
    void tryReady(@Nullable Observation observation) {
        if (untried.isEmpty()) {
            return;
        }
        List<Applied> ready = untried.stream().filter(this::isReady).toList();
        untried.removeAll(ready);
        Track track = new Track(facilities, caller, ready);
        CompletableFuture<Optional<Stop>> prepared = Stop.unless(track.closed(), track::prepare);
        CompletableFuture<Optional<Stop>> screened = track.screen(ready);
        CompletableFuture<Optional<Stop>> stop =
                Stop.unless(prepared, () -> track.limit(claim -> Claim.FINAL, DryPace.INSTANCE));
        stop = Stop.unless(stop, () -> screened);
        stop = Stop.unless(stop, () -> Permits.acquire(track, DryPace.INSTANCE));
        trials.add(new Trial(
                track,
                stop.thenAccept(found -> found.ifPresentOrElse(track::refuse, () -> track.pass(true, observation)))));
    }

    private boolean isReady(Applied applied) {
        return (applied.rule.needs().isEmpty() || caller.isIdentified())
                && (!applied.rule.readsBody() || caller.hasAllFields());
    }

    void finish(Work work, Function<Track, List<Applied>> judge) {
        for (Trial trial : trials) {
            List<Applied> succeeded = judge.apply(trial.track());
            trial.decided()
                    .whenComplete((done, failure) -> trial.track().account.finish(work, succeeded));
        }
    }

    void cancel() {
        untried.forEach(applied -> applied.count(applied.counts().preempted));
        trials.forEach(trial -> trial.decided()
                .whenComplete((done, failure) -> trial.track().account.refuse(false)));
    }
}
