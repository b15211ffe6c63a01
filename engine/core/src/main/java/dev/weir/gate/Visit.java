package dev.weir.gate;

import dev.weir.cache.ResponseCache;
import dev.weir.match.Match;
import dev.weir.order.Standing;
import dev.weir.request.Completion;
import dev.weir.request.Identity;
import dev.weir.rule.Caller;
import dev.weir.rule.Mode;
import dev.weir.time.ScheduledPace;
import dev.weir.time.Timer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
    final Facilities facilities;
    final Caller caller;
    final Needs needs;
    final List<Match<Post>> matches;
    final @Nullable Standing orders;
    final @Nullable Observation observation;

    /** The console may have it refunded, since an open dashboard would use up its operator's daily limit. */
    final boolean forConsole;

    /** Under load, when few are sampled, most requests have {@link #passed} at a {@link Glance} and get none. */
    private @Nullable Hearing hearing;

    private @Nullable Verdict passed;

    Visit(
            Facilities facilities,
            Caller caller,
            List<Match<Post>> matches,
            @Nullable Standing orders,
            boolean forConsole,
            @Nullable Observation observation) {
        this.facilities = facilities;
        this.caller = caller;
        this.matches = matches;
        this.orders = orders;
        this.forConsole = forConsole;
        this.observation = observation;
        Needs all = Needs.NOTHING;
        for (int i = 0; i < matches.size(); i++) {
            all = all.and(matches.get(i).rule().needs());
        }
        needs = all;
        // Other threads may have a part in such a request.
        hearing = needsCompletion() ? new Hearing(this) : null;
    }

    private Hearing hearing() {
        if (hearing == null) {
            hearing = new Hearing(this);
        }
        return hearing;
    }

    /** Whether there are rules left to decide once the identity is known. */
    public boolean needsIdentity() {
        return needs.anyIdentity() && !caller.isIdentified();
    }

    /** What the enforcing rules that apply ask of the adapter's place. */
    public Demands demands() {
        return new Demands(matches.stream()
                .map(match -> match.rule().rule())
                .filter(rule -> rule.mode() == Mode.ENFORCE)
                .toList());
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
        return needs.completion() || facilities.followsAll;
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
        hearing().applicationEntered();
    }

    /** Keeps the cache out: the response is not the URL's own, as after a forward, or access is yet to be checked. */
    public void bypassCache() {
        hearing().bypassCache();
    }

    /** Decides, and sits out any wait but a tarpit, on this thread. */
    public Verdict await(@Nullable Identity identity) {
        Verdict pass = glance(identity);
        return pass == null ? hearing().await(identity) : pass;
    }

    /**
     * Decides without blocking. The verdict comes after any wait but a tarpit. Unless it is there at once, it arrives
     * on a thread of the store, the timer or another request, which must not be used to run the application.
     */
    public CompletableFuture<Verdict> decide(@Nullable Identity identity, Timer timer) {
        Verdict pass = glance(identity);
        return pass == null ? hearing().decide(identity, timer) : CompletableFuture.completedFuture(pass);
    }

    private @Nullable Verdict glance(@Nullable Identity identity) {
        if (hearing == null && passed == null) {
            passed = Glance.pass(this, identity);
        }
        return passed;
    }

    /** Whether the refusal is to be held, by one of the {@code tarpit} methods, before it is sent. */
    public boolean isTarpitted() {
        return hearing != null && hearing.isTarpitted();
    }

    /** Holds the refusal on this thread, if there is room. */
    public void tarpit() {
        hearing().hold(facilities.blocking).join();
    }

    /** Holds the refusal without a thread, if there is room. The timer must run its task even if the client leaves. */
    public CompletableFuture<Boolean> tarpit(Timer timer) {
        return hearing().hold(new ScheduledPace(facilities.scheduled, timer));
    }

    /**
     * Tells that the response's head is about to be sent, so that the client's next request can't overtake a purge.
     * It is optional, and only of use if the visit {@link #needsCompletion}.
     *
     * @param purgeLines the lines of the response header {@link ResponseCache#PURGE_HEADER}
     */
    public void committing(int status, List<String> purgeLines) {
        if (needsCompletion()) {
            hearing().committing(status, purgeLines);
        }
    }

    /**
     * Tells that the application has done all its work, async work included, or that the request has ended without
     * reaching it. Call it after ending any capture. Only the first call counts. It never blocks, and any thread may
     * make it, even while a verdict is awaited.
     */
    public void complete(Completion completion) {
        if (needsCompletion()) {
            hearing().complete(completion);
        }
    }
}
