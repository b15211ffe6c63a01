package dev.weir.algorithm;

/**
 * The sliding log, and the sliding window, which is the same log with nearby hits merged.
 *
 * <p>Hits in one slice of time share an entry that expires a window after the <em>latest</em> of them. A permit thus
 * never returns early, and at most one slice late. A slice is a twentieth of the window, or one microsecond where the
 * log is exact.
 *
 * <p>After a header, the state holds entries of (time, running total), oldest first. Running totals make each question
 * a binary search, so a long log costs little more than a short one. Entries are addressed by their index in the array.
 */
final class HitLog implements Meter {
    private static final int SLICES = 20;

    /** The index of the oldest entry in the high half, and the index after the newest in the low half. */
    private static final int BOUNDS = 0;

    private static final int TIME = 0;

    /** The header counts as an entry here: its second word is the running total before the first. */
    private static final int TOTAL = 1;

    private static final int ENTRY = 2;

    private final Quota quota;
    private final long permits;
    private final long window;
    private final long slice;

    HitLog(Quota quota) {
        this.quota = quota;
        permits = quota.permits();
        window = quota.window().micros();
        slice = quota.algorithm() == Algorithm.SLIDING_LOG || permits <= SLICES ? 1 : window / SLICES;
    }

    @Override
    public Quota quota() {
        return quota;
    }

    @Override
    public long maxWords() {
        return lengthFor(ENTRY * Math.min(permits, window / slice + 1));
    }

    @Override
    public void read(long[] state, int at, long now, long cost, Reading reading) {
        int end = end(state);
        long newest = isEmpty(state) ? Long.MIN_VALUE : state[end - ENTRY + TIME];
        long stamp = Math.max(now, newest);
        if (newest <= stamp - window) {
            reading.set(0, 0, permits, 0, stamp);
            return;
        }
        int live = firstAbove(state, first(state), TIME, stamp - window);
        long total = totalBefore(state, end);
        long left = permits - (total - totalBefore(state, live));
        long retryIn = 0;
        if (cost > left) {
            int lastToExpire = firstAbove(state, live, TOTAL, total + cost - permits - 1);
            retryIn = state[lastToExpire + TIME] + window - now;
        }
        reading.set(retryIn, 0, Math.max(0, left), newest + window - now, stamp);
    }

    @Override
    public long[] charge(long[] state, int at, long now, long cost, Reading reading) {
        long stamp = reading.stamp();
        reading.charged(cost, stamp + window - now);
        int newest = end(state) - ENTRY;
        if (isEmpty(state) || stamp - state[newest + TIME] > stamp % slice) {
            return append(state, stamp, cost);
        }
        state[newest + TIME] = stamp;
        state[newest + TOTAL] += cost;
        return state;
    }

    private long[] append(long[] state, long stamp, long cost) {
        int first = firstAbove(state, first(state), TIME, stamp - window);
        int end = end(state);
        long[] log = state;
        if (end == state.length) {
            int words = end - first;
            long base = totalBefore(state, first);
            int length = (int) lengthFor(words + ENTRY);
            // Keeping an array that is near enough in size spares the collector an old-to-young reference.
            boolean keep = state.length >= WORDS + words + ENTRY + words / 8 && state.length <= 2 * length;
            log = keep ? state : new long[length];
            System.arraycopy(state, first, log, WORDS, words);
            log[TOTAL] = base;
            first = WORDS;
            end = WORDS + words;
        }
        log[end + TIME] = stamp;
        log[end + TOTAL] = totalBefore(log, end) + cost;
        setBounds(log, first, end + ENTRY);
        return log;
    }

    @Override
    public void refund(long[] state, int at, long cost, long stamp) {
        int end = end(state);
        int entry = firstAbove(state, first(state), TIME, stamp - 1);
        if (entry == end || state[entry + TIME] / slice != stamp / slice) {
            return;
        }
        long hits = state[entry + TOTAL] - totalBefore(state, entry);
        for (int i = entry; i < end; i += ENTRY) {
            state[i + TOTAL] -= Math.min(cost, hits);
        }
        if (cost >= hits) {
            System.arraycopy(state, entry + ENTRY, state, entry, end - entry - ENTRY);
            setBounds(state, first(state), end - ENTRY);
        }
    }

    @Override
    public long used(long[] state, int at, long now) {
        return totalBefore(state, end(state)) - totalBefore(state, firstAbove(state, first(state), TIME, now - window));
    }

    @Override
    public long expiry(long[] state, int at) {
        return isEmpty(state) ? 0 : state[end(state) - ENTRY + TIME] + window;
    }

    /** The first entry at or after {@code from} whose {@code field} is above {@code value}, or else the end. */
    private static int firstAbove(long[] state, int from, int field, long value) {
        int high = end(state);
        int low = from;
        // The answer is nearly always among the first few, and a search would touch lines that aren't cached.
        for (int near = Math.min(high, from + 4 * ENTRY); low < near; low += ENTRY) {
            if (state[low + field] > value) {
                return low;
            }
        }
        while (low < high) {
            int middle = ((low + high) >>> 1) & -ENTRY;
            if (state[middle + field] > value) {
                high = middle;
            } else {
                low = middle + ENTRY;
            }
        }
        return low;
    }

    /** A fifth stays spare, so that moving the entries down is rare. */
    private static long lengthFor(long words) {
        return WORDS + ((words + words / 4) & -ENTRY);
    }

    private static long totalBefore(long[] state, int entry) {
        return state[entry - ENTRY + TOTAL];
    }

    private static boolean isEmpty(long[] state) {
        return first(state) == end(state);
    }

    private static int first(long[] state) {
        return WORDS + (int) (state[BOUNDS] >>> 32);
    }

    private static int end(long[] state) {
        return WORDS + (int) state[BOUNDS];
    }

    /** Stored relative to the header, so that zeros are an empty log. */
    private static void setBounds(long[] state, int first, int end) {
        state[BOUNDS] = ((long) (first - WORDS) << 32) | (end - WORDS);
    }
}
