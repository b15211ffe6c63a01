package dev.weir.figure;

/**
 * Picks the events that are worth a closer look: all of them up to {@link #PER_SECOND}, and beyond that about so many,
 * at random. Each then stands for as many as its weight, so sums come out right and their cost stays flat.
 */
public final class Sampler {
    static final int PER_SECOND = 500;

    private static final long SECOND = 1_000_000_000;
    private static final int MOST_WEIGHT = 1 << 20;

    /** A power of two. It is read without the lock, and a stale value only picks at the rate before. */
    private int weight = 1;

    private long since = System.nanoTime();
    private long events;
    private int picked;

    Sampler() {}

    /**
     * The event's weight, or 0 if it is to be passed over.
     *
     * @param serial any number that differs from event to event; it is scrambled, so that no rhythm of keys shows
     */
    public int pick(long serial) {
        int current = weight;
        return ((int) ((serial * 0x9E37_79B9_7F4A_7C15L) >>> 32) & (current - 1)) != 0 ? 0 : picked(current);
    }

    private synchronized int picked(int current) {
        // After a lull that nothing has noticed, the old weight would make a flood of one request.
        boolean lull = System.nanoTime() - since > 3 * SECOND;
        adapt();
        int counted = lull ? weight : current;
        events += counted;
        if (++picked > PER_SECOND) {
            weight = Math.min(MOST_WEIGHT, weight * 2);
            picked = PER_SECOND * 7 / 8;
        }
        return counted;
    }

    /** Sets the weight by the rate since the last time, if that was a second ago. */
    synchronized void adapt() {
        long now = System.nanoTime();
        if (now - since >= SECOND) {
            long wanted = (long) ((double) events * SECOND / (now - since) / PER_SECOND);
            weight = (int) Math.max(1, Math.min(MOST_WEIGHT, 2 * Long.highestOneBit(wanted)));
            since = now;
            events = 0;
            picked = 0;
        }
    }
}
