package dev.weir.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.EachRate;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;

class RefundTest {
    private static final long MINUTE = 60_000_000;
    private static final long START = 30_000_000 * MINUTE;

    private Meter meter;
    private long[] state = new long[Meter.WORDS];

    @ParameterizedTest
    @EachRate
    void givesBackJustThatCharge(Algorithm algorithm) {
        start(algorithm);
        take(START, 3);
        long stamp = take(START, 4);

        meter.refund(state, 0, 4, stamp);

        assertThat(remaining(START)).isEqualTo(7);
    }

    @ParameterizedTest
    @EachRate
    void aLateRefundTakesNothingOffLaterCharges(Algorithm algorithm) {
        start(algorithm);
        long stamp = take(START, 4);
        take(START + 2 * MINUTE, 10);

        meter.refund(state, 0, 4, stamp);

        assertThat(remaining(START + 2 * MINUTE)).isZero();
    }

    @ParameterizedTest
    @EachRate
    void chargesThatAreGivenBackLeaveNothingBehind(Algorithm algorithm) {
        start(algorithm);
        for (int i = 0; i < 1000; i++) {
            long stamp = take(START + i, 1);
            meter.refund(state, 0, 1, stamp);
        }

        assertThat(meter.expiry(state, 0)).isZero();
        assertThat((long) state.length).isLessThanOrEqualTo(meter.maxWords());
    }

    private void start(Algorithm algorithm) {
        meter = new Quota(algorithm, 10, Window.of(Duration.ofMinutes(1)), 10, false).meter();
    }

    private long take(long now, long cost) {
        Reading reading = new Reading();
        meter.read(state, 0, now, cost, reading);
        assertThat(reading.retryIn()).isZero();
        state = meter.charge(state, 0, now, cost, reading);
        return reading.stamp();
    }

    private long remaining(long now) {
        Reading reading = new Reading();
        meter.read(state, 0, now, 1, reading);
        return reading.remaining();
    }
}
