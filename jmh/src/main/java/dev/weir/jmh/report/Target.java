package dev.weir.jmh.report;

import org.jspecify.annotations.Nullable;

/**
 * One goal of a target row, and how a run has done.
 *
 * @param least the lowest ratio that meets it, where more is always better
 */
record Target(
        String row,
        String work,
        String goal,
        double least,
        @Nullable Outcome outcome) {

    /** Weir's figure and its peer's, in one unit. */
    record Outcome(Figure weir, String peerName, Figure peer, String unit, Figure ratio) {}

    boolean met() {
        return outcome != null && outcome.ratio.mean() >= least;
    }

    String verdict() {
        if (outcome == null) {
            return "not run";
        }
        if (!Double.isFinite(outcome.ratio.mean())) {
            return "lost in the noise";
        }
        boolean close = Math.abs(outcome.ratio.mean() - least) < outcome.ratio.error();
        return (met() ? "met" : "missed") + (close ? ", within the error" : "");
    }
}
