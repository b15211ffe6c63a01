package dev.weir.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PeaksTest {
    private static final long[] WINDOWS = {1000, 10_000, 60_000, 3_600_000};

    @Test
    void isExactForFewMomentsAndOtherwiseAtMostATwentiethTooLong() {
        Random random = new Random(3);
        Peaks peaks = new Peaks(WINDOWS, 0.001);
        for (int round = 0; round < 200; round++) {
            long[] times = new long[1 + random.nextInt(round % 2 == 0 ? 64 : 5000)];
            int pace = 1 << random.nextInt(16);
            long[] state = peaks.fresh();
            long now = 1_000_000_000;
            for (int i = 0; i < times.length; i++) {
                now += random.nextInt(random.nextInt(100) == 0 ? 100 * pace : pace + 1);
                times[i] = now;
                state = peaks.add(state, now, 2);
            }
            assertThat(state.length).isLessThan(600);
            for (int row = 0; row < WINDOWS.length; row++) {
                long slack = times.length <= 64 ? 0 : WINDOWS[row] / 17;
                assertThat(Peaks.peak(state, row))
                        .isBetween(2 * most(times, WINDOWS[row]), 2 * most(times, WINDOWS[row] + slack));
            }
        }
    }

    private static long most(long[] times, long window) {
        int most = 0;
        for (int last = 0, first = 0; last < times.length; last++) {
            while (times[first] <= times[last] - window) {
                first++;
            }
            most = Math.max(most, last - first + 1);
        }
        return most;
    }

    @Test
    void findsTheBurstThatABucketNeeds() {
        Peaks peaks = new Peaks(WINDOWS, 0.001);
        long[] state = peaks.add(peaks.fresh(), 5000, 4);
        state = peaks.add(state, 6500, 3);
        state = peaks.add(state, 99_000, 1);
        assertThat(Peaks.peak(state, WINDOWS.length)).isEqualTo(6);
    }
}
