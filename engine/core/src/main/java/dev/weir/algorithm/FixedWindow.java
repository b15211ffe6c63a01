package dev.weir.algorithm;

/** A count per clock-aligned window. The state is the window's end and the count, and a charge's stamp is that end. */
record FixedWindow(Quota quota) implements Meter {
    private static final int END = 0;
    private static final int USED = 1;

    @Override
    public long maxWords() {
        return WORDS;
    }

    @Override
    public void read(long[] state, int at, long now, long cost, Reading reading) {
        boolean current = now < state[at + END];
        long end = current ? state[at + END] : quota.window().end(now);
        long used = current ? state[at + USED] : 0;
        long left = quota.permits() - used;
        reading.set(cost > left ? end - now : 0, 0, Math.max(0, left), used > 0 ? end - now : 0, end);
    }

    @Override
    public long[] charge(long[] state, int at, long now, long cost, Reading reading) {
        long end = reading.stamp();
        state[at + USED] = (state[at + END] == end ? state[at + USED] : 0) + cost;
        state[at + END] = end;
        reading.charged(cost, end - now);
        return state;
    }

    @Override
    public void refund(long[] state, int at, long cost, long stamp) {
        if (state[at + END] == stamp) {
            state[at + USED] = Math.max(0, state[at + USED] - cost);
        }
    }

    @Override
    public long used(long[] state, int at, long now) {
        return now < state[at + END] ? state[at + USED] : 0;
    }

    @Override
    public long expiry(long[] state, int at) {
        return state[at + USED] > 0 ? state[at + END] : 0;
    }
}
