package dev.weir.gate;

import dev.weir.address.Client;
import dev.weir.cache.Lookup;
import dev.weir.cache.ResponseCache;
import dev.weir.load.Work;
import dev.weir.match.Match;
import dev.weir.order.Standing;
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

/**
 * One request's way through the rules.
 *
 * <p>An adapter that knows the identity asks for one verdict. One that runs before authentication asks first with no
 * identity and then, if the request passed and {@link #needsIdentity}, again behind the authenticator. A body is only
 * ever read for the first verdict, and the cache only consulted for the last. When the request has ended, an adapter
 * calls {@link #complete} if the visit {@link #needsCompletion}.
 */
public final class Visit {
    private final Facilities facilities;
    private final Caller caller;
    private final Needs needs;
    private final Procedure procedure;
    private final Shadows shadows;
    private final List<Match<Post>> matches;
    private final @Nullable Observation observation;

    /** The console may have it refunded, since an open dashboard would use up its operator's daily limit. */
    private final boolean forConsole;

    /** Kept from the start, since a forward or an error page may change what the request says. */
    private final String base;

    private final String path;

    private boolean decided;
    private boolean entered;
    private @Nullable Tarpit tarpit;
    private long passedAt;
    private boolean deciding;
    private boolean ended;

    Visit(
            Facilities facilities,
            Request request,
            Client client,
            List<Match<Post>> matches,
            @Nullable Standing orders,
            boolean forConsole,
            @Nullable Observation observation) {
        this.facilities = facilities;
        this.matches = matches;
        this.forConsole = forConsole;
        this.observation = observation;
        caller = new Caller(request, client);
        shadows = new Shadows(facilities, caller);
        boolean preflight = CorsHeaders.isPreflight(request);
        List<Applied> enforced = new ArrayList<>(matches.size());
        Needs all = Needs.NOTHING;
        for (Match<Post> match : matches) {
            Applied applied = new Applied(match, preflight);
            all = all.and(match.rule().needs());
            if (applied.rule.mode() == Mode.ENFORCE) {
                enforced.add(applied);
            } else {
                shadows.add(applied);
            }
        }
        needs = all;
        procedure = new Procedure(facilities, caller, enforced, all, orders);
        base = all.completion() ? request.base() : "";
        path = all.completion() ? request.path() : "";
    }

    /** Whether there are rules left to decide once the identity is known. */
    public boolean needsIdentity() {
        return needs.anyIdentity() && !caller.isIdentified();
    }

    /** The names of the enforcing rules that apply and depend on the user. */
    public List<String> rulesThatNeedUser() {
        return new Demands(procedure.track.rules.stream()
                        .map(applied -> applied.rule)
                        .toList())
                .rulesThatNeed(Identity.Fact.USER);
    }

    /** Whether {@link #complete} must be called. It is known from the start, and a refusal makes it unnecessary. */
    public boolean needsCompletion() {
        return observation != null || forConsole || rulesNeedCompletion();
    }

    /**
     * Whether the rules need it, and not just the figures. Any request may be picked for those, so the application must
     * see no wrapper unless this is true.
     */
    public boolean rulesNeedCompletion() {
        return needs.completion() || procedure.cache != null || !facilities.challenging.isEmpty();
    }

    /** Whether the response may purge the cache, so that the adapter should tell of {@link #committing}. */
    public boolean mayPurge() {
        return rulesNeedCompletion() && ResponseCache.isUnsafe(caller.request().method());
    }

    /** Whether its own rules hold something until the work ends, so that the adapter must follow the work closely. */
    public boolean holdsWork() {
        return needs.completion();
    }

    /**
     * Tells that some of the application runs before the last verdict, as a sign-in filter does. It may check a
     * password, so on a route that counts failures, a refusal from now on gives nothing back and is one.
     */
    public void applicationEntered() {
        entered = true;
    }

    /** Tells that what the application is about to answer is not the URL's own response, as after a forward. */
    public void bypassCache() {
        procedure.bypassesCache = true;
    }

    /** Decides, and sits out any wait but a tarpit, on this thread. */
    public Verdict await(@Nullable Identity identity) {
        CompletableFuture<Optional<Stop>> stop = run(identity, facilities.blocking);
        return stop == Stop.NONE
                ? verdict(Optional.empty())
                : verdictAfter(stop).join();
    }

    /**
     * Decides without blocking. The verdict comes after any wait but a tarpit. Unless it is there at once, it arrives
     * on a thread of the store, the timer or another request, which must not be used to run the application.
     */
    public CompletableFuture<Verdict> decide(@Nullable Identity identity, Timer timer) {
        CompletableFuture<Optional<Stop>> stop = run(identity, new ScheduledPace(facilities.scheduled, timer));
        return stop == Stop.NONE ? CompletableFuture.completedFuture(verdict(Optional.empty())) : verdictAfter(stop);
    }

    private CompletableFuture<Verdict> verdictAfter(CompletableFuture<Optional<Stop>> stop) {
        return stop.exceptionally(this::failed).thenApply(this::verdict);
    }

    private CompletableFuture<Optional<Stop>> run(@Nullable Identity identity, Pace pace) {
        if (needsCompletion()) {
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
            observation.decided(procedure, stop.isPresent() || !needsIdentity());
        }
        if (stop.isPresent()) {
            return refusal(stop.get());
        }
        if (needsCompletion() && !resume()) {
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

    /** Whether the refusal is to be held, by one of the {@code tarpit} methods, before it is sent. */
    public boolean isTarpitted() {
        return tarpit != null;
    }

    /** Holds the refusal on this thread, if there is room. */
    public void tarpit() {
        hold(facilities.blocking).join();
    }

    /** Holds the refusal without a thread, if there is room. The timer must run its task even if the client leaves. */
    public CompletableFuture<Boolean> tarpit(Timer timer) {
        return hold(new ScheduledPace(facilities.scheduled, timer));
    }

    private CompletableFuture<Boolean> hold(Pace pace) {
        Tarpit held = tarpit;
        CompletableFuture<Boolean> atOnce = CompletableFuture.completedFuture(false);
        return held == null
                ? atOnce
                : pace.room()
                        .corner()
                        .seated(() -> pace.sleep(held.randomMicros()), atOnce)
                        .exceptionally(interrupted -> false);
    }

    /**
     * Tells that the response's head is about to be sent, so that the client's next request can't overtake a purge.
     * It is optional, and only of use if the visit {@link #needsCompletion}.
     *
     * @param purgeLines the lines of the response header {@link ResponseCache#PURGE_HEADER}
     */
    public void committing(int status, List<String> purgeLines) {
        if (procedure.cache != null) {
            procedure.cache.responded(status, purgeLines);
        }
    }

    /**
     * Tells that the application has done all its work, async work included, or that the request has ended without
     * reaching it. Call it after ending any capture. Only the first call counts. It never blocks, and any thread may
     * make it, even while a verdict is awaited.
     */
    public void complete(Completion completion) {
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
        if (forConsole && completion.attribute(WeirMXBean.OPERATOR) != null) {
            procedure.track.account.refuse(false);
            shadows.cancel();
        }
        procedure.track.account.finish(work, procedure.track.succeeded(completion, base, path));
        shadows.finish(work, track -> track.succeeded(completion, base, path));
        Friction.notePassed(completion, facilities.challenging, caller, facilities.engine.store());
        if (observation != null) {
            observation.served(matches, work.status(), work.micros());
        }
    }
}
