package dev.weir.algorithm;

/**
 * The token bucket, and the leaky bucket, which is the same with a queue.
 *
 * <p>The state is the time of the last charge and the level of use at that time. A permit raises the level by the
 * window's length and each microsecond lowers it by the limit, so no rate needs a fraction. The level is a double
 * because Redis scripts have nothing else: it is exact up to 2^53 (100,000 a day), and good to 15 digits beyond.
 */
final class Bucket implements Meter {
    private static final int TIME = 0;
    private static final int LEVEL = 1;

    private final Quota quota;
    private final double rate;
    private final double permit;
    private final double capacity;
    private final long roundingMargin;

    Bucket(Quota quota) {
        this.quota = quota;
        rate = (double) quota.permits();
        permit = (double) quota.window().micros();
        capacity = permit * quota.burst();
        roundingMargin = capacity + capacity > 0x1p53 ? 2 : 0;
    }

    @Override
    public Quota quota() {
        return quota;
    }

    @Override
    public long maxWords() {
        return WORDS;
    }

    @Override
    public void read(long[] state, int at, long now, long cost, Reading reading) {
        long stamp = Math.max(now, state[at + TIME]);
        double level = level(state, at, stamp);
        double excess = level + cost * permit - capacity;
        long retryIn = excess > 0 ? stamp - now + timeToDrain(excess) : 0;
        long resetIn = level > 0 ? stamp - now + timeToDrain(level) : 0;
        long remaining = Math.max(0, (long) ((capacity - level) / permit));
        reading.set(retryIn, quota.queues() ? resetIn : 0, remaining, resetIn, stamp);
    }

    @Override
    public long[] charge(long[] state, int at, long now, long cost, Reading reading) {
        long stamp = reading.stamp();
        double level = level(state, at, stamp) + cost * permit;
        state[at + TIME] = stamp;
        state[at + LEVEL] = Double.doubleToRawLongBits(level);
        reading.charged(cost, stamp - now + timeToDrain(level));
        return state;
    }

    @Override
    public void refund(long[] state, int at, long cost, long stamp) {
        long last = state[at + TIME];
        if (last >= stamp) {
            // What drained before the last charge may have been taken again since.
            double undrained = Math.max(0, cost * permit - (last - stamp) * rate);
            state[at + LEVEL] = Double.doubleToRawLongBits(Math.max(0, level(state, at, last) - undrained));
        }
    }

    @Override
    public long used(long[] state, int at, long now) {
        return (long) Math.ceil(level(state, at, Math.max(now, state[at + TIME])) / permit);
    }

    @Override
    public long expiry(long[] state, int at) {
        double level = level(state, at, state[at + TIME]);
        return level > 0 ? state[at + TIME] + timeToDrain(level) : 0;
    }

    private double level(long[] state, int at, long time) {
        return Math.max(0, Double.longBitsToDouble(state[at + LEVEL]) - (time - state[at + TIME]) * rate);
    }

    private long timeToDrain(double level) {
        return Math.min((long) Math.ceil(level / rate), Quota.LONGEST_WAIT) + roundingMargin;
    }
}
