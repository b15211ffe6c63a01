package dev.weir.gate;

import dev.weir.cache.Lookup;
import dev.weir.cache.ResponseCache;
import dev.weir.load.Work;
import dev.weir.match.Match;
import dev.weir.report.WeirMXBean;
import dev.weir.request.Completion;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import dev.weir.rule.Caller;
import dev.weir.rule.Mode;
import dev.weir.rule.Tarpit;
import dev.weir.time.Pace;
import dev.weir.time.ScheduledPace;
import dev.weir.time.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Takes a {@link Visit} through all that its rules ask, from the first verdict to the settlement. */
final class Hearing {
    private final Visit visit;
    private final Facilities facilities;
    private final Caller caller;
    private final Procedure procedure;
    private final Shadows shadows;
    private final @Nullable Observation observation;

    /** Kept from the start, since a forward or an error page may change what the request says. */
    private final String base;

    private final String path;

    private boolean decided;
    private boolean entered;
    private @Nullable Tarpit tarpit;
    private long passedAt;
    private boolean deciding;
    private boolean ended;

    Hearing(Visit visit) {
        this.visit = visit;
        facilities = visit.facilities;
        caller = visit.caller;
        observation = visit.observation;
        shadows = new Shadows(facilities, caller);
        Request request = caller.request();
        boolean preflight = CorsHeaders.isPreflight(request);
        List<Applied> enforced = new ArrayList<>(visit.matches.size());
        for (Match<Post> match : visit.matches) {
            Applied applied = new Applied(match, preflight);
            if (applied.rule.mode() == Mode.ENFORCE) {
                enforced.add(applied);
            } else {
                shadows.add(applied);
            }
        }
        procedure = new Procedure(facilities, caller, enforced, visit.needs, visit.orders);
        base = visit.holdsWork() ? request.base() : "";
        path = visit.holdsWork() ? request.path() : "";
    }

    void applicationEntered() {
        entered = true;
    }

    void bypassCache() {
        procedure.bypassesCache = true;
    }

    Verdict await(@Nullable Identity identity) {
        CompletableFuture<Optional<Stop>> stop = run(identity, facilities.blocking);
        return stop == Stop.NONE
                ? verdict(Optional.empty())
                : verdictAfter(stop).join();
    }

    CompletableFuture<Verdict> decide(@Nullable Identity identity, Timer timer) {
        CompletableFuture<Optional<Stop>> stop = run(identity, new ScheduledPace(facilities.scheduled, timer));
        return stop == Stop.NONE ? CompletableFuture.completedFuture(verdict(Optional.empty())) : verdictAfter(stop);
    }

    private CompletableFuture<Verdict> verdictAfter(CompletableFuture<Optional<Stop>> stop) {
        return stop.exceptionally(this::failed).thenApply(this::verdict);
    }

    private CompletableFuture<Optional<Stop>> run(@Nullable Identity identity, Pace pace) {
        if (visit.needsCompletion()) {
            synchronized (this) {
                deciding = true;
            }
        }
        if (decided && observation != null) {
            observation.resume();
        }
        CompletableFuture<Optional<Stop>> stop;
        try {
            stop = decided && !procedure.awaitsIdentity() ? identifyOnly(identity) : procedure.run(identity, pace);
        } catch (RuntimeException e) {
            stop = CompletableFuture.failedFuture(e);
        }
        decided = true;
        return stop;
    }

    /** For a second verdict that only shadow rules have asked for. */
    private CompletableFuture<Optional<Stop>> identifyOnly(@Nullable Identity identity) {
        if (identity != null) {
            caller.identify(identity);
        }
        return Stop.NONE;
    }

    /** An interrupt means that the server is stopping. Anything else is a fault, but must leak no permit. */
    private Optional<Stop> failed(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof CancellationException) {
            return Optional.of(Stop.UNAVAILABLE);
        }
        refusal(Stop.UNAVAILABLE);
        throw new CompletionException(cause);
    }

    private Verdict verdict(Optional<Stop> stop) {
        if (observation != null) {
            observation.decided(procedure, stop.isPresent() || !visit.needsIdentity());
        }
        if (stop.isPresent()) {
            return refusal(stop.get());
        }
        if (visit.needsCompletion() && !resume()) {
            return refusal(Stop.UNAVAILABLE);
        }
        procedure.track.pass(!procedure.awaitsIdentity(), observation);
        shadows.tryReady(observation);
        return facilities.answers.admitted(procedure);
    }

    /** Returns false if the request ended while it waited, and so has to give back what it has just got. */
    private synchronized boolean resume() {
        deciding = false;
        passedAt = facilities.engine.clock().getAsLong();
        return !ended;
    }

    private Verdict refusal(Stop stop) {
        synchronized (this) {
            ended = true;
        }
        procedure.releaseBody();
        shadows.cancel();
        Lookup.Answer stale = procedure.cache == null ? null : procedure.cache.abandon();
        if (stale != null) {
            procedure.track.account.refuse(true);
            procedure.track.pass(true, null);
            return new Verdict.Cached(List.of(), stale);
        }
        if (entered && procedure.track.rules.stream().anyMatch(Applied::isLogin)) {
            procedure.track.account.refuse(true);
        }
        facilities.engine.figures().refused.increment();
        procedure.track.refuse(stop);
        tarpit = stop.tarpit();
        return facilities.answers.refusal(caller.request(), stop);
    }

    boolean isTarpitted() {
        return tarpit != null;
    }

    CompletableFuture<Boolean> hold(Pace pace) {
        Tarpit held = tarpit;
        CompletableFuture<Boolean> atOnce = CompletableFuture.completedFuture(false);
        return held == null
                ? atOnce
                : pace.room()
                        .corner()
                        .seated(() -> pace.sleep(held.randomMicros()), atOnce)
                        .exceptionally(interrupted -> false);
    }

    void committing(int status, List<String> purgeLines) {
        if (procedure.cache != null) {
            procedure.cache.responded(status, purgeLines);
        }
    }

    void complete(Completion completion) {
        synchronized (this) {
            boolean late = ended || deciding;
            ended = true;
            if (late) {
                return;
            }
        }
        procedure.releaseBody();
        if (procedure.cache != null) {
            procedure.cache.abandon();
            committing(completion.status(), completion.headers(ResponseCache.PURGE_HEADER));
        }
        Work work = Work.of(completion, facilities.engine.clock().getAsLong() - passedAt);
        if (visit.forConsole && completion.attribute(WeirMXBean.OPERATOR) != null) {
            procedure.track.account.refuse(false);
            shadows.cancel();
        }
        procedure.track.account.finish(work, procedure.track.succeeded(completion, base, path));
        shadows.finish(work, track -> track.succeeded(completion, base, path));
        Friction.notePassed(completion, facilities.challenging, caller, facilities.engine.store());
        if (observation != null) {
            observation.served(visit.matches, work.status(), work.micros());
        }
    }
}
