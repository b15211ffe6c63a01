package dev.weir.store.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import dev.weir.EachRate;
import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.key.Key;
import dev.weir.key.KeyText;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import dev.weir.store.Outcome;
import dev.weir.store.StoreContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class FullMemoryTest {
    /** Room for about 10,000 keys. */
    private static final long SMALL = 600_000;

    private static final long HOUR = 3_600_000_000L;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private long now = 500_000 * HOUR;
    private List<Counter> counters;
    private MemoryStore store;

    @ParameterizedTest
    @EachRate
    void aFloodStaysUnderTheCeilingAndSparesWhatMatters(Algorithm algorithm) {
        open(algorithm, 5, SMALL);
        passes(0, "refused", 6);
        passes(0, "busy", 3);
        IntStream.range(0, 1000).forEach(i -> passes(1, "other rule" + i, 1));

        for (int i = 0; i < 200_000; i++) {
            now++;
            assertThat(take(0, "flood" + i)).isTrue();
            assertThat(store.bytes()).isLessThanOrEqualTo(SMALL);
        }

        assertThat(passes(0, "refused", 9)).isZero();
        assertThat(passes(0, "busy", 9)).isEqualTo(2);
        assertThat(passes(0, "new client", 9)).isEqualTo(5);
        IntStream.range(0, 1000)
                .forEach(i -> assertThat(passes(1, "other rule" + i, 9)).isEqualTo(4));
        assertThat(store.evictions()).isBetween(175_000L, 196_000L);
        assertThat(log).singleElement().asString().contains("full", "'rule0'");
    }

    @ParameterizedTest
    @EachRate
    void keysThatAreBeingRefusedOutlastOnesThatUsedAsMuch(Algorithm algorithm) {
        open(algorithm, 1, SMALL);
        IntStream.range(0, 500).forEach(i -> passes(0, "refused" + i, 2));

        flood(0, "flood", 100_000);

        IntStream.range(0, 500).forEach(i -> assertThat(take(0, "refused" + i)).isFalse());
    }

    @ParameterizedTest
    @EachRate
    void aRuleKeepsItsShareWhenAnotherIsFloodedFirst(Algorithm algorithm) {
        open(algorithm, 1, SMALL);
        flood(0, "flood", 100_000);
        long evictions = store.evictions();

        flood(1, "client", 1500);

        assertThat(store.evictions()).isEqualTo(evictions);
    }

    @ParameterizedTest
    @EachRate
    void expiredStateGoesFirstWhicheverRuleHoldsIt(Algorithm algorithm) {
        open(algorithm, 1, 16 * SMALL);
        flood(0, "flood", 400_000);
        long evictions = store.evictions();
        assertThat(evictions).isPositive();

        now += 2 * HOUR;
        flood(1, "later", 80_000);
        now += 2 * HOUR;
        flood(1, "later still", 80_000);

        assertThat(store.evictions()).isEqualTo(evictions);
    }

    @Test
    void growsOnlyAsNeeded() {
        open(Algorithm.TOKEN_BUCKET, 5, MemoryStore.DEFAULT_BYTES);
        long empty = store.bytes();

        flood(0, "client", 100_000);

        assertThat(empty).isLessThan(128 << 10);
        assertThat((store.bytes() - empty) / 100_000).isBetween(24L, 40L);
    }

    @Test
    void logsThatGrowStayUnderTheCeilingToo() {
        open(Algorithm.SLIDING_LOG, 1000, SMALL);

        for (int i = 0; i < 300_000; i++) {
            take(0, "key" + i % 300);
            now++;
            assertThat(store.bytes()).isLessThanOrEqualTo(SMALL);
        }

        assertThat(store.evictions()).isPositive();
    }

    @Test
    void refusedRequestsLeaveNoKeysThatDisplaceLiveOnes() {
        open(Algorithm.TOKEN_BUCKET, 1, SMALL);
        take(1, "attacker");

        for (int i = 0; i < 100_000; i++) {
            store.decide(new Claim[] {claim(0, "made up" + i), claim(1, "attacker")}, 0)
                    .join();
        }

        assertThat(store.evictions()).isZero();
    }

    @Test
    void keysWithOneStringHashCodeAreCountedApart() {
        open(Algorithm.FIXED_WINDOW, 1, MemoryStore.DEFAULT_BYTES);

        for (int i = 1 << 16; i < 1 << 17; i++) {
            assertThat(take(0, Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB")))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EachRate
    void noChargeIsLostWhileTablesGrow(Algorithm algorithm) throws Exception {
        open(algorithm, 3, MemoryStore.DEFAULT_BYTES);

        int admitted = Crowd.count(16, 20_000, i -> {
            Claim first = claim(0, "key" + i % 20_000);
            Claim second = claim(1, "key" + i % 20_000);
            Claim[] claims = i / 20_000 % 2 == 0 ? new Claim[] {first, second} : new Claim[] {second, first};
            return store.decide(claims, 0).join() == Outcome.ADMITTED;
        });

        assertThat(admitted).isEqualTo(3 * 20_000);
    }

    @ParameterizedTest
    @EachRate
    void aBusyKeyStaysExactWhileOtherThreadsFlood(Algorithm algorithm) throws Exception {
        open(algorithm, 1000, SMALL);
        passes(0, "busy", 10);

        int admitted = Crowd.count(8, 30_000, i -> take(0, "flood" + i) && i % 100 == 0 && take(0, "busy"));

        assertThat(admitted).isEqualTo(990);
    }

    private void open(Algorithm algorithm, long limit, long bytes) {
        Quota quota = new Quota(algorithm, limit, Window.of(Duration.ofHours(1)), limit, false);
        counters = IntStream.range(0, 2)
                .mapToObj(i -> new Counter(i, "rule" + i, List.of(quota.meter()), OnFailure.LOCAL))
                .toList();
        store = new MemoryStore(
                new StoreContext(counters, "", new KeyText(""), () -> now, (level, line) -> log.add(line)), bytes);
    }

    private Claim claim(int rule, String key) {
        Counter counter = counters.get(rule);
        return new Claim(counter, counter.meters().get(0), new Key(Key.Kind.USER, key), 1);
    }

    private boolean take(int rule, String key) {
        return store.decide(new Claim[] {claim(rule, key)}, 0).join() == Outcome.ADMITTED;
    }

    private long passes(int rule, String key, int times) {
        return IntStream.range(0, times).filter(i -> take(rule, key)).count();
    }

    private void flood(int rule, String prefix, int keys) {
        IntStream.range(0, keys).forEach(i -> take(rule, prefix + i));
    }
}
