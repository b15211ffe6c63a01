package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.algorithm.Algorithm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;

@Timeout(120)
class LimiterTest {
    private final FakeClock clock = new FakeClock();

    @ParameterizedTest
    @EachRate
    void exactly1000PassAmong64Threads(Algorithm algorithm) throws Exception {
        Limiter limiter = limiter("limit: 1000/s, algorithm: " + algorithm
                + (algorithm.isBucket() ? ", burst: 1000" : "")
                + (algorithm == Algorithm.LEAKY_BUCKET ? ", nodelay: true" : ""));
        for (int round = 0; round < 10; round++) {
            String key = "key" + round;

            assertThat(Crowd.count(64, 200, i -> limiter.tryAcquire(key).allowed()))
                    .isEqualTo(1000);
        }
    }

    /** So many calls that most aren't sampled, and so are decided without a claim, as no peek is. */
    @ParameterizedTest
    @EachRate
    void aCallGoesAsAPeekForetells(Algorithm algorithm) {
        Limiter limiter = limiter("limit: 50/s, algorithm: " + algorithm + (algorithm.isBucket() ? ", burst: 5" : ""));
        Random random = new Random(1);
        int allowed = 0;
        for (int i = 0; i < 50_000; i++) {
            String key = "key" + random.nextInt(3);
            int cost = 1 + random.nextInt(2);
            Result foretold = limiter.peek(key, cost);
            Result result = limiter.tryAcquire(key, cost);

            assertThat(result.retryAfter()).isEqualTo(foretold.retryAfter());
            assertThat(result.remaining()).isEqualTo(foretold.remaining() - (result.allowed() ? cost : 0));
            assertThat(result.resetAfter()).isEqualTo(limiter.peek(key).resetAfter());
            allowed += result.allowed() ? 1 : 0;
            clock.advance(Duration.ofMillis(random.nextInt(10)));
        }
        assertThat(allowed).isBetween(10_000, 40_000);
    }

    @Test
    void aResultSaysWhatRemainsAndWhenToRetry() {
        Limiter sms = limiter("limit: [3/min, 5/day]");

        assertThat(sms.tryAcquire("a", 2).remaining()).isEqualTo(1);
        assertThat(sms.tryAcquire("a", 2).retryAfter()).isEqualTo(Duration.ofMinutes(1));
        clock.advance(Duration.ofMinutes(1));
        Result last = sms.tryAcquire("a", 3);

        assertThat(last.allowed()).isTrue();
        assertThat(last.retryAfter()).isZero();
        assertThat(last.resetAfter()).isEqualTo(Duration.ofDays(1));
        assertThat(sms.tryAcquire("a").retryAfter())
                .isEqualTo(Duration.ofDays(1).minusMinutes(1));
        assertThat(sms.tryAcquire("b").allowed()).isTrue();
    }

    @Test
    void peekTakesNothingAndResetGivesAllBack() {
        Limiter limiter = limiter("limit: [2/min, 9/h]");

        assertThat(limiter.peek("a", 2).remaining()).isEqualTo(2);
        assertThat(limiter.tryAcquire("a", 2).allowed()).isTrue();
        assertThat(limiter.peek("a").allowed()).isFalse();
        limiter.reset("a");
        assertThat(limiter.tryAcquire("a", 2).allowed()).isTrue();
    }

    @Test
    void runsATaskOnlyIfAllowed() {
        Limiter limiter = limiter("limit: 1/min");
        List<String> ran = new ArrayList<>();

        limiter.run("a", () -> ran.add("first"));
        limiter.run("a", () -> ran.add("second"));

        assertThat(ran).containsExactly("first");
    }

    @ParameterizedTest
    @EachRate
    void waitsForPermits(Algorithm algorithm) throws Exception {
        Limiter limiter = Weir.parse("limiters: {l: {limit: 1/50ms, algorithm: " + algorithm + "}}")
                .limiter("l");
        long start = System.nanoTime();
        for (int i = 0; i < 4; i++) {
            assertThat(limiter.acquire("a", Duration.ofMinutes(1)).allowed()).isTrue();
        }

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
    }

    @Test
    void doesNotWaitInVain() throws Exception {
        Limiter limiter = limiter("limit: 1/day");
        limiter.tryAcquire("a");

        assertThat(limiter.acquire("a", Duration.ofHours(23)).retryAfter()).isEqualTo(Duration.ofDays(1));
    }

    @Test
    void doesNotWaitPastTheCapOnThreads() throws Exception {
        Limiter limiter =
                Weir.parse("max-waiting: 0\nlimiters: {l: {limit: 1/day}}").limiter("l");
        limiter.tryAcquire("a");

        assertThat(limiter.acquire("a", Duration.ofDays(2)).allowed()).isFalse();
    }

    @Test
    void anInterruptEndsTheWait() {
        Limiter limiter = limiter("limit: 1/day");
        limiter.tryAcquire("a");
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> limiter.acquire("a", Duration.ofSeconds(Long.MAX_VALUE)))
                .isInstanceOf(InterruptedException.class);
    }

    @Test
    void tryingNeverJumpsALeakyBucketsQueue() {
        Limiter limiter = limiter("limit: 10/s, algorithm: leaky-bucket, burst: 5");
        limiter.tryAcquire("a");

        assertThat(limiter.tryAcquire("a").retryAfter()).isEqualTo(Duration.ofMillis(100));
        clock.advance(Duration.ofMillis(100));
        assertThat(limiter.tryAcquire("a").allowed()).isTrue();
    }

    @Test
    void aDayEndsInTheGivenZone() {
        Limiter limiter = limiter("limit: 1/day, algorithm: fixed-window, zone: asia/tokyo");
        limiter.tryAcquire("a");

        assertThat(limiter.tryAcquire("a").retryAfter()).isEqualTo(Duration.ofHours(3));
    }

    @Test
    void aShadowLimiterAllowsEverything() {
        Limiter limiter = limiter("limit: 1/day, mode: shadow");
        limiter.tryAcquire("a");

        assertThat(limiter.tryAcquire("a")).hasToString("allowed, 0 remaining");
    }

    @Test
    void namesWhatIsWrongWithACall() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> limiter("limit: [9/h, 5/min]").tryAcquire("a", 6))
                .withMessage("a cost for 'l' is from 1 to 5, not 6");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> limiter("limit: 5/min").tryAcquire("a", -1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Weir.parse("limiters: {sms: {limit: 1/s}}").limiter("mail"))
                .withMessageContaining("[sms]");
    }

    private Limiter limiter(String settings) {
        return Weir.builder()
                .clock(clock)
                .parse("limiters: {l: {" + settings + "}}")
                .limiter("l");
    }
}
