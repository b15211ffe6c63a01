package dev.weir.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each algorithm to its promise, judged from nothing but the list of what it admitted. */
class PromisesTest {
    private static final long START = 1_800_000_000_123_456L;
    private static final int SEEDS = 12;
    private static final int STEPS = 400;

    static Stream<Quota> quotas() {
        long[][] rates = {
            {1, 365 * 86_400_000L},
            {999, 365 * 86_400_000L},
            {5, 86_400_000},
            {2000, 86_400_000},
            {7, 3_600_000},
            {20, 60_000},
            {21, 60_000},
            {100, 10_000},
            {3, 1000},
            {1, 1},
            {700_001, 1000},
            {1_000_000, 1000}
        };
        List<Quota> quotas = new ArrayList<>();
        for (Algorithm algorithm : Algorithm.RATES) {
            for (long[] rate : rates) {
                Window window = Window.of(Duration.ofMillis(rate[1]));
                boolean queues = algorithm == Algorithm.LEAKY_BUCKET;
                quotas.add(new Quota(algorithm, rate[0], window, rate[0], queues));
                if (algorithm.isBucket()) {
                    quotas.add(new Quota(algorithm, rate[0], window, 4, queues));
                }
            }
        }
        return quotas.stream();
    }

    @ParameterizedTest
    @MethodSource("quotas")
    void keepsItsPromiseAndTellsTheTrueWait(Quota quota) {
        int admitted = 0;
        int refused = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Run run = new Run(quota, seed);
            for (int step = 0; step < STEPS; step++) {
                run.step(seed % 2 == 1);
            }
            run.checkUpperBound();
            admitted += run.hits.size();
            refused += STEPS - run.hits.size();
        }
        assertThat(admitted).isGreaterThan(SEEDS);
        assertThat(refused).isGreaterThan(SEEDS);
    }

    @ParameterizedTest
    @MethodSource("quotas")
    void neverRefusesASteadyClientUnder95Percent(Quota quota) {
        Meter meter = quota.meter();
        long[] state = new long[Meter.WORDS];
        Reading reading = new Reading();
        double gap = quota.window().micros() / (quota.permits() * 0.949);
        long requests = Math.max(20, 3 * quota.permits());
        int refusals = 0;
        for (long i = 0; i < requests; i++) {
            long now = START + (long) (i * gap);
            meter.read(state, 0, now, 1, reading);
            if (reading.retryIn() > 0) {
                refusals++;
            } else {
                state = meter.charge(state, 0, now, 1, reading);
            }
        }
        assertThat(refusals).isZero();
        assertThat((long) state.length).isLessThanOrEqualTo(meter.maxWords());
    }

    private record Hit(long time, long cost, long passes) {}

    private static final class Run {
        final Quota quota;
        final Meter meter;
        final long window;
        final Random random;
        final String name;
        final List<Hit> hits = new ArrayList<>();
        long[] state = new long[Meter.WORDS];
        long now = START;
        long lastWait;

        Run(Quota quota, int seed) {
            this.quota = quota;
            meter = quota.meter();
            window = quota.window().micros();
            random = new Random(seed);
            name = "seed " + seed;
        }

        void step(boolean clockStepsBack) {
            long most = quota.burst();
            long cost = random.nextInt(3) == 0 ? 1 : 1 + random.nextLong(Math.max(1, most >> random.nextInt(6)));
            long permitTime = Math.max(1, (long) ((double) window * cost / quota.permits()));
            now += switch (random.nextInt(12)) {
                case 0 -> lastWait;
                case 1 -> Math.max(0, lastWait - 1);
                case 2 -> random.nextLong(window / 10);
                case 3, 4 -> random.nextLong(permitTime + 1);
                case 5 -> clockStepsBack ? -random.nextLong(Math.min(window, permitTime + 1)) : 1;
                default -> 0;
            };
            Reading reading = read(now, cost);
            lastWait = reading.retryIn();
            checkRemaining(reading);
            if (reading.retryIn() > 0) {
                checkRefusal(cost, reading.retryIn());
                return;
            }
            state = meter.charge(state, 0, now, cost, reading);
            hits.add(new Hit(effectiveNow(), cost, now + reading.delay()));
            assertThat((long) state.length).as(name).isLessThanOrEqualTo(meter.maxWords());
            assertThat(read(now + reading.resetIn(), most).retryIn()).as(name).isZero();
        }

        /** Time that a clock has taken back doesn't count twice. */
        long effectiveNow() {
            return hits.isEmpty()
                    ? now
                    : Math.max(now, hits.get(hits.size() - 1).time());
        }

        Reading read(long time, long cost) {
            Reading reading = new Reading();
            meter.read(state, 0, time, cost, reading);
            return reading;
        }

        void checkRemaining(Reading reading) {
            if (reading.remaining() > 0) {
                assertThat(read(now, reading.remaining()).retryIn()).as(name).isZero();
            }
            if (reading.remaining() < quota.burst()) {
                assertThat(read(now, reading.remaining() + 1).retryIn())
                        .as(name)
                        .isPositive();
            }
        }

        void checkRefusal(long cost, long wait) {
            assertThat(read(now + wait, cost).retryIn()).as(name).isZero();
            long tooSoon = wait - 1 - slack();
            if (tooSoon >= 0) {
                assertThat(read(now + tooSoon, cost).retryIn()).as(name).isPositive();
            }
            assertThat(wasNeeded(cost)).as(name + ": a needless refusal").isTrue();
        }

        /** The microseconds of rounding in a bucket too large for doubles to be exact. */
        long slack() {
            return quota.algorithm().isBucket() && (double) quota.burst() * window > 0x1p52 ? 4 : 0;
        }

        boolean wasNeeded(long cost) {
            long time = effectiveNow();
            return switch (quota.algorithm()) {
                case SLIDING_LOG -> usedAfter(time - window) + cost > quota.permits();
                case SLIDING_WINDOW ->
                    usedAfter(time - window - (quota.permits() > 20 ? window / 20 : 0)) + cost > quota.permits();
                case FIXED_WINDOW ->
                    hits.stream()
                                            .filter(hit -> endOf(hit.time()) == endOf(time))
                                            .mapToLong(Hit::cost)
                                            .sum()
                                    + cost
                            > quota.permits();
                case TOKEN_BUCKET, LEAKY_BUCKET -> overflows(hits.size(), time - slack(), cost);
                default -> throw new AssertionError(quota);
            };
        }

        long endOf(long time) {
            return quota.window().end(time);
        }

        long usedAfter(long time) {
            return hits.stream()
                    .filter(hit -> hit.time() > time)
                    .mapToLong(Hit::cost)
                    .sum();
        }

        /** Whether a cost at this time, after the first hits, would pass burst + rate × t in some span t. */
        boolean overflows(int count, long time, long cost) {
            long sum = cost;
            for (int i = count - 1; i >= 0; i--) {
                sum += hits.get(i).cost();
                BigInteger excess = BigInteger.valueOf(sum - quota.burst()).multiply(BigInteger.valueOf(window));
                BigInteger drained =
                        BigInteger.valueOf(time - hits.get(i).time()).multiply(BigInteger.valueOf(quota.permits()));
                if (excess.compareTo(drained) > 0) {
                    return true;
                }
            }
            return false;
        }

        void checkUpperBound() {
            for (int last = 0; last < hits.size(); last++) {
                Hit hit = hits.get(last);
                if (quota.algorithm().isBucket()) {
                    assertThat(overflows(last, hit.time() + slack(), hit.cost()))
                            .as(name)
                            .isFalse();
                } else {
                    long end = endOf(hit.time());
                    long inSpan = hits.subList(0, last + 1).stream()
                            .filter(earlier -> quota.algorithm() == Algorithm.FIXED_WINDOW
                                    ? endOf(earlier.time()) == end
                                    : earlier.time() > hit.time() - window)
                            .mapToLong(Hit::cost)
                            .sum();
                    assertThat(inSpan).as(name).isLessThanOrEqualTo(quota.permits());
                }
                if (quota.queues() && last > 0) {
                    checkSpacing(hits.get(last - 1), hit);
                }
            }
        }

        void checkSpacing(Hit before, Hit after) {
            double spacing = (double) before.cost() * window / quota.permits();
            assertThat((double) (after.passes() - before.passes())).as(name).isGreaterThan(spacing - 1 - slack());
        }
    }
}
