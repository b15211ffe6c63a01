package dev.weir.algorithm;

/**
 * So many permits per window, under one algorithm.
 *
 * @param burst the most permits that can be in use at once; equal to {@code permits} unless the algorithm is a bucket
 * @param queues whether admitted requests wait their turn, as in a leaky bucket without {@code nodelay}
 */
public record Quota(Algorithm algorithm, long permits, Window window, long burst, boolean queues) {
    public static final long MAX_PERMITS = 1_000_000_000;

    /** Keeps every time that follows from a quota below 2^53 microseconds, where doubles are exact. */
    static final long LONGEST_WAIT = 100 * Window.YEAR;

    public Quota {
        if (permits < 1 || permits > MAX_PERMITS || burst < 1 || burst > MAX_PERMITS) {
            throw new IllegalArgumentException("a limit and its burst are from 1 to " + MAX_PERMITS);
        }
        if ((double) burst * window.micros() / permits > LONGEST_WAIT) {
            throw new IllegalArgumentException("this burst would take over 100 years to come back; lower it");
        }
    }

    /** A quota with no burst and no queue. */
    public static Quota of(Algorithm algorithm, long permits, Window window) {
        return new Quota(algorithm, permits, window, permits, false);
    }

    /** The arithmetic that enforces this quota. */
    public Meter meter() {
        return switch (algorithm) {
            case SLIDING_WINDOW, SLIDING_LOG -> new HitLog(this);
            case FIXED_WINDOW -> new FixedWindow(this);
            case TOKEN_BUCKET, LEAKY_BUCKET -> new Bucket(this);
            case BAN -> new Ban(this);
            case DISTINCT, LEASE -> new Roster(this);
        };
    }
}
