package dev.weir.hazelcast.member;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Reading;
import dev.weir.algorithm.Window;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Limit;
import dev.weir.hazelcast.member.Step.Part;
import dev.weir.hazelcast.member.Step.Role;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A ledger with room for 1,000 keys, and a flood spread so that each of its counters stays small. */
class EvictionTest {
    private static final long NOW = 1_000_000;
    private static final Limit BAN = limit("site@ban", Algorithm.BAN);

    private final Ledger ledger = new Ledger();

    @Test
    void ratesPushOutNeitherBansNorLoginCounters() {
        List<Limit> guards = List.of(
                BAN,
                limit("login@address", Algorithm.SLIDING_WINDOW),
                limit("login@address@settled", Algorithm.SLIDING_WINDOW));
        guards.forEach(limit -> charge(limit, 160));
        flood(Algorithm.SLIDING_WINDOW);
        assertThat(guards).allSatisfy(limit -> assertThat(kept(limit, 160)).isEqualTo(160));
    }

    @Test
    void nothingElsePushesOutBans() {
        charge(BAN, 400);
        flood(Algorithm.DISTINCT);
        assertThat(kept(BAN, 400)).isEqualTo(400);
    }

    @Test
    void bansAreBoundedAndLeaveRoomForRates() {
        Limit rate = limit("site", Algorithm.SLIDING_WINDOW);
        charge(BAN, 3000);
        charge(rate, 400);
        assertThat(kept(BAN, 3000)).isBetween(400L, 616L);
        assertThat(kept(rate, 400)).isEqualTo(400);
    }

    private void flood(Algorithm algorithm) {
        IntStream.range(0, 10).forEach(rule -> charge(limit("rule" + rule, algorithm), 500));
    }

    private void charge(Limit limit, int keys) {
        IntStream.range(0, keys).forEach(key -> run(Action.CHARGE, limit, key));
    }

    /** Each limit is of one, so a key that is remembered refuses another. */
    private long kept(Limit limit, int keys) {
        return IntStream.range(0, keys)
                .filter(key -> !run(Action.PEEK, limit, key).fits(0))
                .count();
    }

    private Reading run(Action action, Limit limit, int key) {
        Step step = new Step(action, List.of(new Part(limit, "key" + key, Role.TAKE, 1, 0)), 0, 0);
        Reading reading = new Reading();
        Answer.of(ledger.apply(new Call(1, 1, 0, 1000, List.of(step)), NOW, 0)).next(reading);
        return reading;
    }

    private static Limit limit(String rule, Algorithm algorithm) {
        Quota quota = Quota.of(algorithm, 1, Window.of(Duration.ofDays(1)));
        return new Limit(new Counter(0, rule, List.of(quota.meter()), OnFailure.LOCAL).name(), quota.meter());
    }
}
