package dev.weir.load;

/**
 * Finds how many requests a backend can take at once, from their latency.
 *
 * <p>Past a backend's capacity, latency grows in step with the requests in flight. So after each round of samples the
 * cap is scaled toward where latency would be {@link #HEADROOM} times the unloaded one: enough to keep the backend
 * busy, with little queueing. The unloaded latency itself drifts, and can't be seen under load, so now and then one
 * round runs at half the cap to measure it anew.
 */
final class AdaptiveCap {
    private static final double HEADROOM = 1.4;
    private static final int FIRST_CAP = 16;
    private static final int LEAST_SAMPLES = 20;
    private static final int ROUNDS_BETWEEN_PROBES = 20;

    private final int min;
    private final int max;
    private volatile int cap;
    private double target;
    private double unloaded = Double.MAX_VALUE;
    private double beforeProbe;
    private boolean probing;
    private boolean shrank;
    private int roundsToProbe = 1;

    private int working;
    private long round;
    private int samples;
    private double latencies;
    private boolean reachedCap;

    AdaptiveCap(int min, int max) {
        this.min = min;
        this.max = max;
        target = bounded(FIRST_CAP);
        cap = (int) target;
    }

    int cap() {
        return cap;
    }

    /** Returns the round that the request belongs to, since only those that start under a cap can judge it. */
    synchronized long started() {
        reachedCap |= ++working >= cap;
        return round;
    }

    /** Takes a negative latency for a request that tells nothing, such as one that failed at once. */
    synchronized void finished(long startedIn, long micros) {
        working--;
        if (startedIn != round || micros < 0) {
            return;
        }
        latencies += Math.max(1, micros);
        if (++samples >= Math.max(LEAST_SAMPLES, cap)) {
            endRound(latencies / samples);
            cap = (int) Math.ceil(probing ? bounded(target / 2) : target);
            round++;
            samples = 0;
            latencies = 0;
            reachedCap = false;
        }
    }

    private void endRound(double latency) {
        if (probing) {
            // If latency fell in step with the cap, the backend may be overloaded even now, so look again soon.
            roundsToProbe = latency < 0.62 * beforeProbe ? 1 : ROUNDS_BETWEEN_PROBES;
            unloaded = latency;
            probing = false;
            shrank = false;
            return;
        }
        unloaded = unloaded == Double.MAX_VALUE ? latency : Math.min(unloaded, (unloaded + latency) / 2);
        double factor = Math.max(0.5, Math.min(HEADROOM, HEADROOM * unloaded / latency));
        if (!reachedCap && factor > 0.75) {
            return;
        }
        target = bounded(target * factor);
        // If shrinking didn't help, the backend may have become slower rather than busier.
        probing = --roundsToProbe <= 0 || (shrank && factor < 0.85);
        shrank = factor < 0.85;
        beforeProbe = latency;
    }

    private double bounded(double value) {
        return Math.max(min, Math.min(max, value));
    }
}
