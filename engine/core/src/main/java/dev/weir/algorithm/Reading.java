package dev.weir.algorithm;

/** What a {@link Meter} found for one key. It is filled in place, so that a decision allocates next to nothing. */
public class Reading {
    private long retryIn;
    private long delay;
    private long remaining;
    private long resetIn;
    private long stamp;

    /** How long until the cost fits, or 0 if it fits now. */
    public final long retryIn() {
        return retryIn;
    }

    /** How long until the queue ahead has passed. Only a quota that queues has one. */
    public final long delay() {
        return delay;
    }

    /** The permits left, after the charge if there was one. */
    public final long remaining() {
        return remaining;
    }

    /** How long until all permits are back. */
    public final long resetIn() {
        return resetIn;
    }

    /** The time that a charge is booked under, by which a refund finds it. */
    public final long stamp() {
        return stamp;
    }

    /** Whether the cost fits for a caller who will queue for at most {@code patience}. */
    public boolean fits(long patience) {
        return retryIn == 0 && delay <= patience;
    }

    public final void set(long retryIn, long delay, long remaining, long resetIn, long stamp) {
        this.retryIn = retryIn;
        this.delay = delay;
        this.remaining = remaining;
        this.resetIn = resetIn;
        this.stamp = stamp;
    }

    final void charged(long cost, long resetIn) {
        this.remaining = Math.max(0, remaining - cost);
        this.resetIn = resetIn;
    }
}
