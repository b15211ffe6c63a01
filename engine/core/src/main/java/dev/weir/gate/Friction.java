package dev.weir.gate;

import dev.weir.match.Match;
import dev.weir.match.Route;
import dev.weir.request.Completion;
import dev.weir.request.Request;
import dev.weir.rule.Caller;
import dev.weir.rule.Challenge;
import dev.weir.rule.Delay;
import dev.weir.rule.Mark;
import dev.weir.rule.Rule;
import dev.weir.rule.Sign;
import dev.weir.store.Claim;
import dev.weir.store.Store;
import dev.weir.time.Pace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The steps before a refusal, for one request: a growing delay, then a challenge. */
final class Friction {
    private static final Sign.Attribute PASSED = new Sign.Attribute(Challenge.PASSED, null);
    private static final Match<String> ANYWHERE = new Match<>("", Route.EVERYTHING, "");

    private final Store store;
    private final Caller caller;
    private Map<String, Object> attributes = Map.of();

    Friction(Store store, Caller caller) {
        this.store = store;
        this.caller = caller;
    }

    /** What the application is to be told. */
    Map<String, Object> attributes() {
        return attributes;
    }

    CompletableFuture<Optional<Stop>> apply(Applied applied, Pace pace) {
        long attempts = applied.earlierAttempts();
        Delay delay = applied.rule.defence().delay();
        Challenge challenge = applied.rule.defence().challenge();
        long micros = delay == null ? 0 : delay.micros(attempts);
        // With no seat the request goes on at once: the limit still holds, and a real user isn't turned away.
        CompletableFuture<Optional<Stop>> delayed = micros == 0
                ? Stop.NONE
                : pace.room().corner().seated(() -> pace.sleep(micros).thenCompose(unused -> Stop.NONE), Stop.NONE);
        return challenge == null || attempts < challenge.after()
                ? delayed
                : Stop.unless(delayed, () -> challenge(applied, challenge, pace));
    }

    private CompletableFuture<Optional<Stop>> challenge(Applied applied, Challenge challenge, Pace pace) {
        Claim passed = passClaim(challenge, caller);
        return pace.after(store.peek(new Claim[] {passed})).thenCompose(unused -> {
            if (Mark.isSet(passed)) {
                return Stop.NONE;
            }
            String redirect = challenge.redirect();
            if (redirect == null || isOwnPage(redirect)) {
                attributes = Map.of(Challenge.DUE, true);
                return Stop.NONE;
            }
            return Stop.challenged(applied, caller.request().base() + redirect).now();
        });
    }

    /** The challenge's page may fall under the rule, and must not redirect to itself. */
    private boolean isOwnPage(String redirect) {
        Request request = caller.request();
        return request.method().equals("GET") && redirect.split("\\?", 2)[0].equals(request.path());
    }

    /** The application may report a passed challenge in any request, since its page is usually another route. */
    @SuppressWarnings("FutureReturnValueIgnored") // if it is lost, the client is challenged again
    static void notePassed(Completion completion, List<Rule> challenging, Caller caller, Store store) {
        if (!challenging.isEmpty() && PASSED.isIn(completion)) {
            Claim[] marks = challenging.stream()
                    .map(rule -> passClaim(Objects.requireNonNull(rule.defence().challenge()), caller))
                    .toArray(Claim[]::new);
            store.decide(marks, 0);
        }
    }

    private static Claim passClaim(Challenge challenge, Caller caller) {
        return Objects.requireNonNull(challenge.passed().claim(caller, ANYWHERE), "the address is always present");
    }
}
