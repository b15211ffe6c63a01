package dev.weir;

import dev.weir.store.Claim;
import dev.weir.store.Claims;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** A {@link Limiter}'s answer. */
public final class Result {
    private static final long OUTAGE_RETRY = 1_000_000;

    private final boolean allowed;

    /** Summed up only when asked, since most callers look no further than {@link #allowed}. */
    private final Claim[] claims;

    Result(boolean allowed, Claim[] claims) {
        this.allowed = allowed;
        this.claims = claims;
    }

    /** Whether the permits were taken or, for {@link Limiter#peek}, would be. */
    public boolean allowed() {
        return allowed;
    }

    /** The permits that the key has left under its tightest limit, or 0 if an outage leaves that unknown. */
    public long remaining() {
        Claim tightest = Claims.tightest(claims);
        return tightest == null ? 0 : tightest.remaining();
    }

    /** Zero if allowed. Otherwise the time after which the same call succeeds, unless others use the key first. */
    public Duration retryAfter() {
        return Duration.of(retryIn(), ChronoUnit.MICROS);
    }

    /** The time until the key has all its permits back. */
    public Duration resetAfter() {
        long longest = 0;
        for (Claim claim : claims) {
            longest = Math.max(longest, claim.resetIn());
        }
        return Duration.of(longest, ChronoUnit.MICROS);
    }

    long retryIn() {
        if (allowed) {
            return 0;
        }
        long wait = Math.max(Claims.retryIn(claims), Claims.delay(claims));
        return wait > 0 ? wait : OUTAGE_RETRY;
    }

    @Override
    public String toString() {
        return (allowed ? "allowed" : "refused for " + retryAfter()) + ", " + remaining() + " remaining";
    }
}
