package dev.weir.cli.check;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;

/** Compares quotas by the promises of their algorithms. */
final class Ceilings {
    private Ceilings() {}

    /**
     * Whether a key that keeps within {@code tight} has room to spare in {@code loose}, however it spaces its requests.
     *
     * @param scale how many permits a request takes of {@code loose} for each that it takes of {@code tight}
     */
    static boolean keepsBelow(Quota tight, Quota loose, double scale) {
        if (loose.queues() || loose.window().months() > 0 || tight.window().months() > 0) {
            return false;
        }
        if (!loose.algorithm().isBucket()) {
            return most(tight, loose) * scale < loose.permits();
        }
        double atOnce = tight.burst() * (tight.algorithm() == Algorithm.FIXED_WINDOW ? 2.0 : 1.0);
        return atOnce * scale < loose.burst() && rate(tight) * scale <= rate(loose);
    }

    /** The most permits that {@code tight} gives in one window of {@code loose}. */
    private static double most(Quota tight, Quota loose) {
        long span = loose.window().micros();
        long window = tight.window().micros();
        if (tight.algorithm().isBucket()) {
            return tight.burst() + rate(tight) * span;
        }
        boolean straddles = tight.algorithm() == Algorithm.FIXED_WINDOW
                && !(loose.algorithm() == Algorithm.FIXED_WINDOW
                        && tight.window().zone().equals(loose.window().zone())
                        && (span % window == 0 || window % span == 0));
        return tight.permits() * (Math.ceil((double) span / window) + (straddles ? 1 : 0));
    }

    private static double rate(Quota quota) {
        return (double) quota.permits() / quota.window().micros();
    }
}
