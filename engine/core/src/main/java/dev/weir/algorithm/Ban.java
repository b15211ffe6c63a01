package dev.weir.algorithm;

/**
 * A growing ban. A charge is an offence, and fits unless the key is banned already, so a burst is one offence and
 * nothing lengthens a running ban. The cost is the length of a first ban. The quota's window is the longest ban, and
 * also how long after a ban's end the next one is twice as long.
 */
record Ban(Quota quota) implements Meter {
    private static final int END = 0;
    private static final int LENGTH = 1;

    @Override
    public long maxWords() {
        return WORDS;
    }

    @Override
    public void read(long[] state, int at, long now, long cost, Reading reading) {
        long left = Math.max(0, state[at + END] - now);
        reading.set(left, 0, left > 0 ? 0 : 1, left, now);
    }

    @Override
    public long[] charge(long[] state, int at, long now, long cost, Reading reading) {
        long doubled = now < expiry(state, at) ? 2 * state[at + LENGTH] : 0;
        long length = Math.max(cost, Math.min(doubled, quota.window().micros()));
        state[at + END] = now + length;
        state[at + LENGTH] = length;
        reading.charged(1, length);
        return state;
    }

    /** An offence is decided alone, so there is never one to take back. */
    @Override
    public void refund(long[] state, int at, long cost, long stamp) {}

    @Override
    public long used(long[] state, int at, long now) {
        return now < state[at + END] ? 1 : 0;
    }

    @Override
    public long expiry(long[] state, int at) {
        return state[at + LENGTH] > 0 ? state[at + END] + quota.window().micros() : 0;
    }
}
