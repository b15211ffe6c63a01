package dev.weir.store;

import dev.weir.key.Key;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the claims of one decision say together. */
public final class Claims {
    public static final Claim[] NONE = {};

    private Claims() {}

    public static Claim[] concat(Claim[] first, Claim[] second) {
        if (first.length == 0 || second.length == 0) {
            return first.length == 0 ? second : first;
        }
        Claim[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    /** How long until they all fit, for a caller who will queue. */
    public static long retryIn(Claim[] claims) {
        long longest = 0;
        for (Claim claim : claims) {
            longest = Math.max(longest, claim.retryIn());
        }
        return longest;
    }

    /** Whether reservations are all that stands in the way, so that the claims may fit in a moment. */
    public static boolean isBusy(Claim[] claims) {
        boolean busy = false;
        for (Claim claim : claims) {
            if (claim.retryIn() > 0 && claim.role() != Claim.Role.RESERVE) {
                return false;
            }
            busy |= claim.retryIn() > 0;
        }
        return busy;
    }

    /** How long until the longest queue ahead has passed. */
    public static long delay(Claim[] claims) {
        long longest = 0;
        for (Claim claim : claims) {
            longest = Math.max(longest, claim.delay());
        }
        return longest;
    }

    /** The claim that refuses the longest or, if they all fit, the one with the longest queue. */
    public static Claim longestWait(Claim[] claims) {
        Claim longest = claims[0];
        for (Claim claim : claims) {
            if (claim.retryIn() > longest.retryIn()
                    || (claim.retryIn() == longest.retryIn() && claim.delay() > longest.delay())) {
                longest = claim;
            }
        }
        return longest;
    }

    /** The claim with room for the fewest more requests, or null if none is to be shown. */
    public static @Nullable Claim tightest(Claim[] claims) {
        Claim tightest = null;
        for (Claim claim : claims) {
            if (isShown(claim) && (tightest == null || isTighter(claim, tightest))) {
                tightest = claim;
            }
        }
        return tightest;
    }

    /** Limits on failures and on distinct values stay hidden: they would tell a guesser how to pace itself. */
    public static boolean isShown(Claim claim) {
        return claim.source() != Claim.Source.NONE
                && !claim.key().kind().equals(Key.Kind.PREFLIGHT)
                && claim.role() == Claim.Role.TAKE
                && claim.meter().quota().algorithm().isRate();
    }

    private static boolean isTighter(Claim a, Claim b) {
        long room = a.remaining() / a.cost() - b.remaining() / b.cost();
        long order = room != 0 ? room : a.remaining() - b.remaining();
        return order < 0 || (order == 0 && a.resetIn() > b.resetIn());
    }
}
