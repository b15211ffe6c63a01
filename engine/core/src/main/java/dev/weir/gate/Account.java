package dev.weir.gate;

import dev.weir.algorithm.Algorithm;
import dev.weir.key.Key;
import dev.weir.load.Permit;
import dev.weir.load.Work;
import dev.weir.store.Claim;
import dev.weir.store.Claim.Role;
import dev.weir.store.Claims;
import dev.weir.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a request has been charged and holds, until it is refused or ends. Whichever comes first empties it. */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a settlement, and the store reports its failures
final class Account {
    private final Store store;
    private Claim[] charged = Claims.NONE;

    /** Charges that a refusal no longer gives back. */
    private Claim[] kept = Claims.NONE;

    private List<Attempt> attempts = List.of();
    private List<Permit> permits = List.of();

    /** Claims of a rule that counts only failures. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Attempt(Applied applied, Claim[] claims) {}

    Account(Store store) {
        this.store = store;
    }

    /** Takes an admitted decision: all its claims, which are what its rules {@link Applied#asked}. */
    void charged(List<Applied> rules, Claim[] claims) {
        charged = Claims.concat(charged, claims);
        for (Applied applied : rules) {
            if (applied.rule.defence().success() != null && !applied.isPreflight()) {
                attempts = plus(attempts, new Attempt(applied, applied.asked));
            }
        }
    }

    void hold(Permit permit) {
        permits = plus(permits, permit);
    }

    /** Leaves out the rules that count failures, which show nothing of what remains. */
    @Nullable
    Claim tightest() {
        return Claims.tightest(attempts.isEmpty() ? charged : only(charged, claim -> !isOfAttempt(claim)));
    }

    private boolean isOfAttempt(Claim claim) {
        return attempts.stream()
                .anyMatch(attempt -> Arrays.asList(attempt.claims()).contains(claim));
    }

    /**
     * For when the request has had the server do something that its address should pay for, however it goes on.
     *
     * @param failed whether it has also failed an attempt, so that its reservations stay too
     */
    void keepAddressCharges(boolean failed) {
        kept = only(charged, claim -> failed ? claim.key().has(Key.Kind.IP) : isPaidByAddress(claim));
    }

    /** Whether {@link #keepAddressCharges} keeps it even where no attempt has failed. */
    static boolean isPaidByAddress(Claim claim) {
        return claim.key().has(Key.Kind.IP) && claim.role() == Role.TAKE;
    }

    /** Ends a request that didn't reach the application. What stays charged counts as a failure. */
    void refuse(boolean staysCharged) {
        permits.forEach(Permit::cancel);
        Predicate<Claim> stays = claim -> staysCharged || Arrays.asList(kept).contains(claim);
        attempts.forEach(attempt -> fail(only(attempt.claims(), stays)));
        refund(only(charged, stays.negate()));
        empty();
    }

    void finish(Work work, List<Applied> succeeded) {
        permits.forEach(permit -> permit.finish(work));
        for (Attempt attempt : attempts) {
            if (succeeded.contains(attempt.applied())) {
                refund(only(attempt.claims(), claim -> claim.role() == Role.RESERVE));
            } else {
                fail(attempt.claims());
            }
        }
        attempts.stream()
                .map(Attempt::applied)
                .distinct()
                .filter(succeeded::contains)
                .forEach(applied -> force(applied.earnedMarks()));
        empty();
    }

    /** The reservation stays, and the counter of settled use learns of it. */
    private void fail(Claim[] claims) {
        force(only(
                claims,
                claim -> claim.role() == Role.CHECK && claim.meter().quota().algorithm() != Algorithm.BAN));
    }

    private void force(Claim[] claims) {
        if (claims.length > 0) {
            store.decide(
                    Arrays.stream(claims)
                            .map(claim -> claim.again(claim.cost(), Role.FORCE))
                            .toArray(Claim[]::new),
                    0);
        }
    }

    private void refund(Claim[] claims) {
        if (claims.length > 0) {
            store.refund(claims);
        }
    }

    private void empty() {
        charged = Claims.NONE;
        attempts = List.of();
        permits = List.of();
    }

    private static Claim[] only(Claim[] claims, Predicate<Claim> which) {
        return claims.length == 0 ? claims : Arrays.stream(claims).filter(which).toArray(Claim[]::new);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return longer;
    }
}
