package dev.weir.algorithm;

import java.util.Arrays;

/**
 * At most so many members, each of which stays for a window after its last charge. The cost is not an amount but the
 * member's id, and a member that is present always fits.
 *
 * <p>As {@link Algorithm#DISTINCT} a member leaves early only when each of its charges has been refunded. As
 * {@link Algorithm#LEASE} a further charge is a renewal, and one refund ends it.
 *
 * <p>After a header, the state holds entries of (id, time, charges), oldest first.
 */
record Roster(Quota quota) implements Meter {
    private static final int USED_WORDS = 0;
    private static final int ID = 0;
    private static final int TIME = 1;
    private static final int CHARGES = 2;
    private static final int ENTRY = 3;

    @Override
    public long maxWords() {
        return WORDS + 2 * ENTRY * quota.permits();
    }

    @Override
    public void read(long[] state, int at, long now, long id, Reading reading) {
        int end = end(state);
        long stamp = Math.max(now, newest(state));
        int live = firstLive(state, stamp);
        long left = quota.permits() - (end - live) / ENTRY;
        boolean fits = left > 0 || find(state, live, id) < end;
        long retryIn = fits ? 0 : state[live - (int) left * ENTRY + TIME] + window() - now;
        reading.set(retryIn, 0, Math.max(0, left), live < end ? newest(state) + window() - now : 0, stamp);
    }

    @Override
    public long[] charge(long[] state, int at, long now, long id, Reading reading) {
        long stamp = reading.stamp();
        remove(state, WORDS, firstLive(state, stamp));
        int entry = find(state, WORDS, id);
        boolean present = entry < end(state);
        long charges = present && quota.algorithm() == Algorithm.DISTINCT ? state[entry + CHARGES] + 1 : 1;
        if (present) {
            remove(state, entry, entry + ENTRY);
        }
        int end = end(state);
        long[] roster = end < state.length ? state : Arrays.copyOf(state, Math.max(end + ENTRY, 2 * end - WORDS));
        roster[end + ID] = id;
        roster[end + TIME] = stamp;
        roster[end + CHARGES] = charges;
        roster[USED_WORDS] += ENTRY;
        reading.charged(present ? 0 : 1, stamp + window() - now);
        return roster;
    }

    @Override
    public void refund(long[] state, int at, long id, long stamp) {
        int entry = find(state, WORDS, id);
        // A member that was charged a window later may have left and come back, without this charge.
        if (entry < end(state) && state[entry + TIME] < stamp + window() && --state[entry + CHARGES] == 0) {
            remove(state, entry, entry + ENTRY);
        }
    }

    @Override
    public long used(long[] state, int at, long now) {
        return ((long) end(state) - firstLive(state, now)) / ENTRY;
    }

    @Override
    public long expiry(long[] state, int at) {
        return end(state) > WORDS ? newest(state) + window() : 0;
    }

    private long window() {
        return quota.window().micros();
    }

    private int firstLive(long[] state, long now) {
        int entry = WORDS;
        while (entry < end(state) && state[entry + TIME] <= now - window()) {
            entry += ENTRY;
        }
        return entry;
    }

    private static int find(long[] state, int from, long id) {
        int entry = from;
        while (entry < end(state) && state[entry + ID] != id) {
            entry += ENTRY;
        }
        return entry;
    }

    private static void remove(long[] state, int from, int to) {
        if (from < to) {
            System.arraycopy(state, to, state, from, end(state) - to);
            state[USED_WORDS] -= to - from;
        }
    }

    private static long newest(long[] state) {
        return end(state) > WORDS ? state[end(state) - ENTRY + TIME] : 0;
    }

    private static int end(long[] state) {
        return WORDS + (int) state[USED_WORDS];
    }
}
