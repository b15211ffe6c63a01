package dev.weir.gate;

import dev.weir.body.Rejection;
import dev.weir.key.Key;
import dev.weir.load.Turns;
import dev.weir.request.Completion;
import dev.weir.rule.Caller;
import dev.weir.rule.Mode;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.time.Pace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One request's rules of one mode. Enforcing and shadow rules take the same steps, but never together. */
final class Track {
    final List<Applied> rules;
    final Account account;
    private final Facilities facilities;
    private final Store store;
    private final Caller caller;

    Track(Facilities facilities, Caller caller, List<Applied> rules) {
        this.facilities = facilities;
        this.caller = caller;
        this.rules = rules;
        store = facilities.engine.store();
        account = new Account(store);
    }

    CompletableFuture<Optional<Stop>> closed() {
        for (Applied applied : rules) {
            if (applied.rule.load().closedSeconds() > 0) {
                return Stop.closed(applied).now();
            }
        }
        return Stop.NONE;
    }

    /** Makes the claims that have become possible. */
    CompletableFuture<Optional<Stop>> prepare() {
        for (Applied applied : rules) {
            try {
                applied.prepare(caller, facilities.rules);
            } catch (Rejection rejection) {
                return Stop.rejected(rejection, applied).now();
            }
        }
        return Stop.NONE;
    }

    CompletableFuture<Optional<Stop>> screen(List<Applied> ready) {
        for (Applied applied : ready) {
            try {
                applied.screen(caller);
            } catch (Rejection rejection) {
                return Stop.rejected(rejection, applied).now();
            }
        }
        return Stop.NONE;
    }

    /**
     * Decides all the prepared claims at once.
     *
     * @param provisional gives each claim its {@link Claim#provisionalFor}
     */
    CompletableFuture<Optional<Stop>> limit(ToLongFunction<Claim> provisional, Pace pace) {
        Claim[] marks = Claims.NONE;
        for (Applied applied : rules) {
            marks = Claims.concat(marks, applied.marksToRead());
        }
        return marks.length == 0
                ? charge(provisional, pace)
                : pace.after(store.peek(marks)).thenCompose(unused -> charge(provisional, pace));
    }

    private CompletableFuture<Optional<Stop>> charge(ToLongFunction<Claim> provisional, Pace pace) {
        Claim[] due = Claims.NONE;
        for (Applied applied : rules) {
            due = Claims.concat(due, applied.takeDue());
        }
        if (due.length == 0) {
            return Stop.NONE;
        }
        for (Claim claim : due) {
            claim.provisionalFor(provisional.applyAsLong(claim));
        }
        Claim[] claims = due;
        CompletableFuture<Outcome> taken = Turns.take(store, claims, pace.room(), pace);
        // The memory store's answer is there at once, and chaining on it would cost as much as deciding.
        return taken == Outcome.ADMITTED.now()
                ? decided(Outcome.ADMITTED, claims, pace)
                : taken.thenCompose(outcome -> decided(outcome, claims, pace));
    }

    private CompletableFuture<Optional<Stop>> decided(Outcome outcome, Claim[] claims, Pace pace) {
        return switch (outcome) {
            case ADMITTED -> {
                account.charged(rules, claims);
                if (Claims.delay(claims) > 0) {
                    rules.stream()
                            .filter(applied -> Claims.delay(applied.asked) > 0)
                            .forEach(Applied::delayed);
                }
                yield Stop.NONE;
            }
            case REFUSED -> new Refusing(store, facilities.engine.witness(), caller, rules).stop(claims, pace);
            case UNAVAILABLE -> Stop.UNAVAILABLE.now();
        };
    }

    /** The rules by which a request that has ended was a success. */
    List<Applied> succeeded(Completion completion, String base, String path) {
        return rules.stream()
                .filter(applied -> applied.succeeded(completion, base, path))
                .toList();
    }

    /**
     * Counts the request as admitted. Before the {@code last} verdict, which never comes if the authenticator turns the
     * request away, that is only for the rules that have had their say.
     */
    void pass(boolean last, @Nullable Observation observation) {
        for (Applied applied : rules) {
            boolean done = last
                    || (applied.isComplete() && !applied.match.rule().needs().permits());
            if (done && applied.count(applied.counts().admitted) && observation != null) {
                observation.admitted(applied);
            }
        }
    }

    void refuse(Stop stop) {
        account.refuse(stop.staysCharged());
        Applied by = stop.by();
        if (by != null) {
            by.count(by.rule.mode() == Mode.SHADOW ? by.counts().shadowRefused : by.counts().refused);
            Key key = by.refused == null ? by.key() : by.refused;
            facilities.engine.witness().accept(by.incident(stop.problem().error(), key, caller.address(), 0));
        }
        for (Applied applied : rules) {
            applied.count(applied.counts().preempted);
        }
    }
}
