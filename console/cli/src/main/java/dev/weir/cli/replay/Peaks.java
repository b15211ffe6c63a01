package dev.weir.cli.replay;

import java.util.Arrays;

/**
 * Finds the most that a key has used in any span of each window's length, and the burst that a bucket needed for it.
 * A key's whole state is one array, because cache misses are most of the cost.
 *
 * <p>It is exact for up to {@link #EXACT} moments within the longest window. Beyond that, older moments are joined into
 * slices that count from their end, so a span may be taken about a twentieth too long, and never too short.
 */
final class Peaks {
    private static final int EXACT = 64;
    private static final int SLICES = 20;

    private static final int END = 0;
    private static final int LAST_SEEN = 1;
    private static final int TOTAL = 2;
    private static final int LEVEL = 3;

    /** A peak for each window and for the burst, then the place of each window's first moment, then the moments. */
    private static final int PEAKS = 4;

    private final long[] windows;
    private final double refill;
    private final int cursors;

    /** Each is a time, and the total that was used before it. */
    private final int moments;

    /**
     * @param windows in microseconds, shortest first
     * @param refill what the bucket gets back in a microsecond
     */
    Peaks(long[] windows, double refill) {
        this.windows = windows;
        this.refill = refill;
        cursors = PEAKS + windows.length + 1;
        moments = cursors + windows.length;
    }

    long[] fresh() {
        long[] state = new long[moments + 8];
        state[END] = moments;
        Arrays.fill(state, cursors, moments, moments);
        return state;
    }

    static long lastSeen(long[] state) {
        return state[LAST_SEEN];
    }

    /** The row after the last window is the burst. */
    static long peak(long[] state, int row) {
        return state[PEAKS + row];
    }

    /** Takes a use that is no earlier than the last, and returns the state, which may have moved. */
    long[] add(long[] old, long now, long amount) {
        long[] state = old;
        double level = Math.max(0, Double.longBitsToDouble(state[LEVEL]) - (now - state[LAST_SEEN]) * refill) + amount;
        state[LEVEL] = Double.doubleToRawLongBits(level);
        raise(state, windows.length, (long) Math.ceil(level - 1e-6));
        if (state[LAST_SEEN] != now) {
            state = state[END] == state.length ? withRoom(state, now) : state;
            state[(int) state[END]++] = now;
            state[(int) state[END]++] = state[TOTAL];
            state[LAST_SEEN] = now;
        }
        state[TOTAL] += amount;
        for (int i = 0; i < windows.length; i++) {
            int first = (int) state[cursors + i];
            while (state[first] <= now - windows[i]) {
                first += 2;
            }
            state[cursors + i] = first;
            raise(state, i, state[TOTAL] - state[first + 1]);
        }
        return state;
    }

    private static void raise(long[] state, int row, long value) {
        state[PEAKS + row] = Math.max(state[PEAKS + row], value);
    }

    private long[] withRoom(long[] state, long now) {
        int window = windows.length - 1;
        int first = moments;
        while (first < state.length && state[first] <= now - windows[window]) {
            first += 2;
        }
        int joinable = state.length - first < 2 * EXACT ? 0 : state.length - EXACT;
        int end = moments;
        for (int i = first; i < state.length; i += 2) {
            long time = state[i];
            while (window > 0 && time > now - windows[window - 1]) {
                window--;
            }
            long slice = windows[window] / SLICES;
            // A moment that has left a window must not move back into it.
            boolean joins = i < joinable
                    && end > moments
                    && state[end - 2] / slice == time / slice
                    && state[end - 2] > now - windows[window];
            if (!joins) {
                state[end + 1] = state[i + 1];
                end += 2;
            }
            state[end - 2] = time;
        }
        state[END] = end;
        Arrays.fill(state, cursors, moments, moments);
        int wanted = moments + 2 * (end - moments);
        return wanted > state.length ? Arrays.copyOf(state, wanted) : state;
    }
}
