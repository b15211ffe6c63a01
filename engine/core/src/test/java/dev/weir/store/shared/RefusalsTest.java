package dev.weir.store.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Node;
import dev.weir.store.OnFailure;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    private static final long MILLI = 1_000_000;
    private static final long MINUTE = 60_000_000;

    private final Meter free = meter(5);
    private final Meter paid = meter(50);
    private final Counter counter = new Counter(0, "a", List.of(free, paid), OnFailure.LOCAL);
    private final Counter other = new Counter(1, "b", List.of(free), OnFailure.LOCAL);
    private long now;
    private final Refusals refusals = new Refusals(() -> now);

    @Test
    void agesItsReadingsAndAsksAgainWithinASecond() {
        refuse(claim("ann"), MINUTE);
        now += 400 * MILLI;
        Claim again = claim("ann");
        assertThat(recall(again)).isTrue();
        assertThat(again.retryIn()).isEqualTo(MINUTE - 400_000);
        assertThat(again.resetIn()).isEqualTo(2 * MINUTE - 400_000);
        now += 400 * MILLI;
        assertThat(recall(claim("ann"))).isFalse();
        assertThat(refusals.recallInOutage(claim("ann"), now)).isTrue();
    }

    @Test
    void refusesFromWhenItAskedAndTellsWaitsFromWhenItHeard() {
        now = 50 * MILLI;
        remember(0, false, read(claim("ann"), 100_000));
        Claim again = claim("ann");
        now = 99 * MILLI;
        assertThat(recall(again)).isTrue();
        assertThat(again.retryIn()).isEqualTo(51_000);
        now = 100 * MILLI;
        assertThat(recall(again)).isFalse();
        assertThat(refusals.recallInOutage(again, now)).isFalse();
    }

    @Test
    void speaksOnlyForTheSameKeyCounterTierAndCost() {
        refuse(new Claim(counter, free, Node.user("ann"), 3), MINUTE);
        refuse(claim("bob"), MINUTE);
        for (int i = 0; i < 20; i++) {
            assertThat(recall(claim("ann"))).isFalse();
            assertThat(recall(new Claim(counter, paid, Node.user("bob"), 1))).isFalse();
            assertThat(recall(new Claim(other, free, Node.user("bob"), 1))).isFalse();
            assertThat(recall(new Claim(counter, free, Node.address("bob"), 1))).isFalse();
        }
    }

    @Test
    void keepsNeitherAQueuesDelayNorAnUnsettledRefusal() {
        Claim queued = claim("ann");
        queued.set(0, MINUTE, 1, MINUTE, 0);
        remember(now, false, queued);
        remember(now, true, read(claim("bob"), MINUTE));
        assertThat(recall(claim("ann"))).isFalse();
        assertThat(recall(claim("bob"))).isFalse();
        assertThat(refusals.recallInOutage(claim("bob"), now)).isFalse();
    }

    @Test
    void anOutageKeepsOnlyTheRefusalsThatNoResetCanHaveOvertaken() {
        refuse(claim("idle"), MINUTE);
        refuse(claim("flood"), MINUTE);
        // Their shard is away, and the others answer.
        for (int i = 0; i < 10; i++) {
            now += 900 * MILLI;
            assertThat(refusals.recallInOutage(claim("flood"), now)).isTrue();
        }
        assertThat(refusals.recallInOutage(claim("idle"), now)).isFalse();
        // Nothing has answered since the refusal.
        assertThat(refusals.recallInOutage(claim("idle"), 0)).isTrue();
    }

    @Test
    void ignoresARefusalThatAResetOvertook() {
        now = 5 * MILLI;
        refusals.forget(claim("ann"));
        remember(4 * MILLI, false, read(claim("ann"), MINUTE));
        assertThat(recall(claim("ann"))).isFalse();
    }

    @Test
    void aFloodThatVariesItsOtherKeysGetsOnlyAFewQuestions() {
        refuse(claim("ann"), MINUTE);
        int asked = 0;
        for (int i = 0; i < 1000; i++) {
            now += 1000;
            Claim varying = new Claim(other, free, Node.user("token" + i), 1);
            if (recall(claim("ann"), varying)) {
                assertThat(varying.source()).isEqualTo(Claim.Source.NONE);
            } else {
                asked++;
                remember(now, false, read(claim("ann"), MINUTE), read(varying, 0));
            }
        }
        assertThat(asked).isEqualTo(Refusals.QUESTIONS);
    }

    @Test
    void holdsAFixedNumberAndPrefersTheNewest() {
        int keys = 4 * Refusals.SLOTS;
        for (int i = 0; i < keys; i++) {
            now++;
            refuse(claim("user" + i), MINUTE);
        }
        assertThat(IntStream.range(0, keys)
                        .filter(i -> recall(claim("user" + i)))
                        .count())
                .isBetween(Refusals.SLOTS * 9L / 10, (long) Refusals.SLOTS);
        assertThat(IntStream.range(keys - 50, keys)).allMatch(i -> recall(claim("user" + i)));
    }

    private boolean recall(Claim... claims) {
        return refusals.recall(claims);
    }

    private void refuse(Claim claim, long retryIn) {
        remember(now, false, read(claim, retryIn));
    }

    private void remember(long askedAt, boolean unsettled, Claim... claims) {
        List<Item> items = Stream.of(claims).map(claim -> new Item(claim, "")).toList();
        for (Item item : items) {
            item.set(item.claim().retryIn(), 0, 0, 0, 0);
            item.unsettled(unsettled);
        }
        refusals.remember(List.of(new Part("", items)), askedAt);
    }

    private static Claim read(Claim claim, long retryIn) {
        claim.set(retryIn, 0, 0, 2 * retryIn, 0);
        return claim;
    }

    private Claim claim(String user) {
        return new Claim(counter, free, Node.user(user), 1);
    }

    private static Meter meter(long permits) {
        return new Quota(Algorithm.SLIDING_WINDOW, permits, Window.of(Duration.ofHours(1)), permits, false).meter();
    }
}
