package dev.weir.gate;

import dev.weir.log.Incident;
import dev.weir.rule.Caller;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.time.Pace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Turns a refused decision into a {@link Stop}, and bans the keys for which it is an offence. */
record Refusing(Store store, Consumer<Incident> witness, Caller caller, List<Applied> rules) {

    CompletableFuture<Optional<Stop>> stop(Claim[] claims, Pace pace) {
        Claim refused = Claims.longestWait(claims);
        Applied by = rules.stream()
                .filter(applied -> Arrays.asList(applied.asked).contains(refused))
                .findFirst()
                .orElseThrow();
        by.refused = refused.key();
        if (Claims.isBusy(claims)) {
            // The reservations in the way are likely to be settled long before they would expire.
            return Stop.limited(by, 0, null).now();
        }
        // A claim that fits was refused for want of a seat, and next time needs none once its queue has passed.
        CompletableFuture<Long> wait =
                CompletableFuture.completedFuture(refused.retryIn() > 0 ? refused.retryIn() : refused.delay());
        for (Applied applied : rules) {
            Claim check = applied.banCheck;
            if (check != null && check.retryIn() == 0 && offends(applied)) {
                wait = wait.thenCombine(ban(applied, check, pace), Math::max);
            }
        }
        boolean shown = Claims.isShown(refused) && by.rule.defence().success() == null;
        return wait.thenApply(micros -> Optional.of(Stop.limited(by, micros, shown ? refused : null)));
    }

    /** Only the key's own settled use counts against it: not reservations, another key's limit, or an outage. */
    private static boolean offends(Applied applied) {
        return Arrays.stream(applied.asked)
                .anyMatch(claim -> claim.retryIn() > 0
                        && claim.role() != Claim.Role.RESERVE
                        && claim.source() == Claim.Source.STORE
                        && claim.key().equals(applied.key()));
    }

    /** Returns how long the key is banned, by this request or by one that raced with it. */
    private CompletableFuture<Long> ban(Applied applied, Claim check, Pace pace) {
        Claim offence = check.again(check.cost(), Claim.Role.TAKE);
        return pace.after(store.decide(new Claim[] {offence}, 0)).thenApply(outcome -> {
            if (outcome == Outcome.ADMITTED && offence.source() != Claim.Source.NONE) {
                applied.counts().banned.increment();
                witness.accept(applied.incident(Stop.RATE_LIMITED, offence.key(), caller.address(), offence.resetIn()));
            }
            return offence.resetIn();
        });
    }
}
