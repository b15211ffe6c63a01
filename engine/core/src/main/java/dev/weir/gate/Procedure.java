package dev.weir.gate;

import dev.weir.body.BodyBuffer;
import dev.weir.body.Rejection;
import dev.weir.key.Key;
import dev.weir.log.Incident;
import dev.weir.match.Route;
import dev.weir.order.Decree;
import dev.weir.order.Standing;
import dev.weir.order.Subject;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import dev.weir.rule.Caller;
import dev.weir.rule.Mode;
import dev.weir.store.Claim;
import dev.weir.time.Pace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The steps by which the enforcing rules decide on one request. They run once, or twice if the first run comes before
 * authentication. Each does what has become possible and is not yet done, and most have nothing to do.
 *
 * <p>A {@link Glance} skips them all, so a rule that has work in a new step must say so in its {@link Needs}.
 */
final class Procedure {
    private static final int STEPS = 7;

    final Track track;
    final Friction friction;
    final @Nullable CacheUse cache;
    private final Facilities facilities;
    private final Caller caller;
    private final Needs needs;
    private final @Nullable Standing orders;
    private @Nullable Identity pendingIdentity;
    private @Nullable BodyBuffer body;
    private boolean admitted;
    boolean bypassesCache;

    Procedure(Facilities facilities, Caller caller, List<Applied> rules, Needs needs, @Nullable Standing orders) {
        this.facilities = facilities;
        this.caller = caller;
        this.needs = needs;
        this.orders = orders;
        Engine engine = facilities.engine;
        track = new Track(facilities, caller, rules);
        friction = new Friction(engine.store(), caller);
        cache = engine.cache() == null ? null : new CacheUse(engine.cache(), facilities.caching, caller.request());
    }

    CompletableFuture<Optional<Stop>> run(@Nullable Identity identity, Pace pace) {
        if (identity != null && needs.enforcedIdentity() && hasCredentials(caller)) {
            pendingIdentity = identity;
        } else if (identity != null) {
            caller.identify(identity);
        }
        return from(0, pace);
    }

    private CompletableFuture<Optional<Stop>> step(int number, Pace pace) {
        return switch (number) {
            case 0 -> admit();
            case 1 -> limit(pace);
            case 2 -> identify(pace);
            case 3 -> readBody(pace);
            case 4 -> screen(pace);
            case 5 -> consultCache(pace);
            default -> acquirePermits(pace);
        };
    }

    private CompletableFuture<Optional<Stop>> from(int first, Pace pace) {
        for (int i = first; i < STEPS; i++) {
            CompletableFuture<Optional<Stop>> stop = step(i, pace);
            if (stop != Stop.NONE) {
                int next = i + 1;
                return Stop.unless(stop, () -> from(next, pace));
            }
        }
        return Stop.NONE;
    }

    private CompletableFuture<Optional<Stop>> admit() {
        if (admitted) {
            return Stop.NONE;
        }
        admitted = true;
        if (facilities.rules.deny().contains(caller.address())) {
            boolean enforced = facilities.rules.mode() == Mode.ENFORCE;
            note(!enforced, "denied", "deny", addressKey(), null);
            if (enforced) {
                return Stop.DENIED.now();
            }
        }
        Decree decree = orders == null ? null : orders.against(caller.request(), caller.address());
        if (decree == null) {
            CompletableFuture<Optional<Stop>> closed = track.closed();
            return closed == Stop.NONE ? closed : new Closure(facilities, caller.request()).byRule(closed);
        }
        return decree.subject() instanceof Subject.Closed closed
                ? new Closure(facilities, caller.request()).byOrder(obey(decree, null, closed.route()), closed.route())
                : obey(decree, addressKey(), null);
    }

    private Key addressKey() {
        return new Key(Key.Kind.IP, caller.address().toString());
    }

    private CompletableFuture<Optional<Stop>> obey(Decree decree, @Nullable Key key, @Nullable Route route) {
        Stop stop = Stop.ordered(decree, facilities.engine.clock().getAsLong());
        note(false, stop.problem().error(), "order", key, route);
        return stop.now();
    }

    private void note(boolean shadow, String cause, String rule, @Nullable Key key, @Nullable Route route) {
        facilities.engine.witness().accept(new Incident(shadow, cause, rule, key, route, caller.address(), 0));
    }

    private CompletableFuture<Optional<Stop>> limit(Pace pace) {
        CompletableFuture<Optional<Stop>> stop = track.prepare();
        if (stop == Stop.NONE) {
            stop = bannedKey();
        }
        return stop == Stop.NONE ? track.limit(this::provisionalFor, pace) : stop;
    }

    private CompletableFuture<Optional<Stop>> bannedKey() {
        if (orders == null || !orders.bansKeys()) {
            return Stop.NONE;
        }
        for (Applied applied : track.rules) {
            for (Key key : applied.possibleKeys(caller)) {
                Decree decree = orders.against(key, facilities.rules.keyText());
                if (decree != null) {
                    return obey(decree, key, applied.match.route());
                }
            }
        }
        return Stop.NONE;
    }

    /** See {@link Claim#provisionalFor}. */
    private long provisionalFor(Claim claim) {
        if (needs.enforcedBody() && !caller.hasAllFields()) {
            if (Account.isPaidByAddress(claim)) {
                // It stays charged once the body is being read, and nothing waits before that.
                return pendingIdentity == null ? Claim.FINAL : 0;
            }
            return TimeUnit.MICROSECONDS.convert(facilities.rules.body().timeout()) + needs.waitMicros();
        }
        return awaitsIdentity() || needs.permits() || needs.caching() ? needs.waitMicros() : Claim.FINAL;
    }

    /**
     * Whether a rule that counts by user refuses a request shows whether its password was right. So a wrong one must
     * cost its address, or guessing would be free.
     */
    private CompletableFuture<Optional<Stop>> identify(Pace pace) {
        Identity identity = pendingIdentity;
        if (identity == null) {
            return Stop.NONE;
        }
        pendingIdentity = null;
        caller.identify(identity);
        if (identity.user() == null) {
            track.account.keepAddressCharges(true);
        }
        return limit(pace);
    }

    static boolean hasCredentials(Caller caller) {
        return caller.request().header("Authorization") != null;
    }

    private CompletableFuture<Optional<Stop>> readBody(Pace pace) {
        if (!(needs.enforcedBody() || needs.shadowBody()) || body != null || caller.hasAllFields()) {
            return Stop.NONE;
        }
        Request request = caller.request();
        BodyBuffer buffer = (needs.enforcedBody() ? facilities.bodies : facilities.shadowBodies).open(request);
        if (!needs.enforcedBody() && (buffer.isRefused() || request.header("Content-Length") == null)) {
            return Stop.NONE;
        }
        body = buffer;
        if (needs.enforcedBody()) {
            track.account.keepAddressCharges(false);
        }
        CompletableFuture<Void> read =
                buffer.isRefused() ? CompletableFuture.completedFuture(null) : request.readBody(buffer);
        return Stop.unless(pace.after(read).handle((done, abort) -> take(buffer, abort != null)), () -> limit(pace));
    }

    private Optional<Stop> take(BodyBuffer buffer, boolean aborted) {
        Rejection rejection = new Rejection(400, "malformed_body", "The request's body is incomplete.");
        try {
            if (!aborted || buffer.isRefused()) {
                caller.read(buffer.fields());
                return Optional.empty();
            }
        } catch (Rejection refused) {
            rejection = refused;
        }
        if (!needs.enforcedBody()) {
            return Optional.empty();
        }
        Applied by = track.rules.stream()
                .filter(applied -> applied.rule.readsBody())
                .findFirst()
                .orElse(null);
        return Optional.of(Stop.rejected(rejection, by));
    }

    private CompletableFuture<Optional<Stop>> screen(Pace pace) {
        if (!needs.screening()) {
            return Stop.NONE;
        }
        List<Applied> ready = new ArrayList<>(track.rules);
        ready.removeIf(applied -> !applied.isComplete() || applied.screened);
        CompletableFuture<Optional<Stop>> stop = track.screen(ready);
        for (Applied applied : ready) {
            applied.screened = true;
            stop = Stop.unless(stop, () -> friction.apply(applied, applied.noting(pace)));
        }
        return stop;
    }

    private CompletableFuture<Optional<Stop>> consultCache(Pace pace) {
        return cache == null || bypassesCache || awaitsIdentity()
                ? Stop.NONE
                : cache.consult(track.rules, caller, pace);
    }

    private CompletableFuture<Optional<Stop>> acquirePermits(Pace pace) {
        boolean hit = cache != null && cache.answer() != null;
        if (!needs.permits() || hit) {
            return Stop.NONE;
        }
        boolean due = !awaitsIdentity() || track.rules.stream().anyMatch(Applied::isLogin);
        return due ? Permits.acquire(track, pace) : Stop.NONE;
    }

    boolean awaitsIdentity() {
        return needs.enforcedIdentity() && !caller.isIdentified();
    }

    /** Whether the time to its verdict says more of the rules or the client than of Weir. */
    boolean hasWaited() {
        return body != null || track.rules.stream().anyMatch(Applied::wasDelayed);
    }

    void releaseBody() {
        if (body != null) {
            body.release();
        }
    }
}
