package dev.weir.gate;

import dev.weir.body.Rejection;
import dev.weir.cache.Asker;
import dev.weir.cache.Capture;
import dev.weir.cache.Lookup;
import dev.weir.cache.ResponseCache;
import dev.weir.key.Key;
import dev.weir.match.RouteIndex;
import dev.weir.request.Header;
import dev.weir.request.Request;
import dev.weir.rule.Caching;
import dev.weir.rule.Caller;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Rule;
import dev.weir.time.Pace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One request's dealings with the response cache: what it may get from it, and what it may make stale. */
final class CacheUse {
    private final ResponseCache cache;
    private final ResponseCache.Change change;
    private @Nullable Lookup lookup;

    CacheUse(ResponseCache cache, RouteIndex<Rule> caching, Request request) {
        this.cache = cache;
        boolean cached = ResponseCache.isUnsafe(request.method())
                && !caching.find(request, "GET").isEmpty();
        change = cache.watch(request, cached);
    }

    /** Of several rules that cache, the first applies. */
    CompletableFuture<Optional<Stop>> consult(List<Applied> rules, Caller caller, Pace pace) {
        for (Applied applied : rules) {
            Caching caching = applied.rule.load().caching();
            if (caching != null) {
                KeySpec audience = caching.owner();
                Key owner;
                try {
                    owner = audience == null ? null : audience.exactKeyOf(caller, applied.match);
                } catch (Rejection rejection) {
                    return Stop.rejected(rejection, applied).now();
                }
                Asker asker = new Asker(
                        caller.identity().user(),
                        owner,
                        names(audience, KeyPart.Type.HEADER),
                        names(audience, KeyPart.Type.COOKIE));
                return cache.lookup(caller.request(), caching.policy(), asker, applied.noting(pace))
                        .thenApply(found -> accept(found, applied));
            }
        }
        return Stop.NONE;
    }

    private static List<String> names(@Nullable KeySpec audience, KeyPart.Type type) {
        return audience == null
                ? List.of()
                : audience.parts()
                        .filter(part -> part.type() == type)
                        .map(KeyPart::name)
                        .toList();
    }

    private Optional<Stop> accept(Lookup found, Applied applied) {
        lookup = found;
        if (found instanceof Lookup.Answer) {
            applied.counts().cacheHits.increment();
        } else {
            (found instanceof Lookup.Bypass ? applied.counts().cacheBypasses : applied.counts().cacheMisses)
                    .increment();
        }
        return found instanceof Lookup.Busy busy
                ? Optional.of(Stop.limited(applied, busy.retryAfterSeconds() * 1_000_000L, null)
                        .with(busy.cacheStatus()))
                : Optional.empty();
    }

    Lookup.@Nullable Answer answer() {
        return lookup instanceof Lookup.Answer answer ? answer : null;
    }

    @Nullable
    Capture capture() {
        return lookup instanceof Lookup.Miss miss ? miss.capture() : null;
    }

    @Nullable
    Header bypassed() {
        return lookup instanceof Lookup.Bypass bypass ? bypass.cacheStatus() : null;
    }

    /** Lets go of a fill that hasn't ended, and returns a stale copy if there is one. */
    Lookup.@Nullable Answer abandon() {
        Capture capture = capture();
        return capture == null ? null : capture.abandon();
    }

    void responded(int status, List<String> purgeLines) {
        change.ended(status, purgeLines);
    }
}
