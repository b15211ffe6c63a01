package dev.weir.algorithm;

/**
 * The arithmetic of one quota. A meter holds no state and reads no clock: the store keeps each key's state in a
 * {@code long[]} from index {@code at}, and makes the calls for one key one at a time.
 *
 * <p>A new key's state is {@link #WORDS} zeros. A state records use, not what is left, so any meter of the same
 * algorithm and window can continue it. If the clock steps back, a state waits for it to catch up.
 */
public sealed interface Meter permits Ban, Bucket, FixedWindow, HitLog, Roster {
    int WORDS = 2;

    Quota quota();

    /** The most words that a state reaches. If that is over {@link #WORDS}, it needs an array to itself. */
    long maxWords();

    /** Tells whether {@code cost} fits. For a rate it is at most the quota's burst. Changes no state. */
    void read(long[] state, int at, long now, long cost, Reading reading);

    /**
     * Takes a cost that has just been {@link #read}, whether it fits or not, and updates its reading.
     *
     * @return {@code state}, or the array that replaces it
     */
    long[] charge(long[] state, int at, long now, long cost, Reading reading);

    /** Gives back what is still in use of the charge booked under {@code stamp}, and never another's. */
    void refund(long[] state, int at, long cost, long stamp);

    /** How many permits are in use, rounded up. */
    long used(long[] state, int at, long now);

    /** The time from which this state is as good as a new one. */
    long expiry(long[] state, int at);
}
