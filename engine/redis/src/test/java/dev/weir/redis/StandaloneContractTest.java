package dev.weir.redis;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.EachRate;
import dev.weir.algorithm.Algorithm;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import dev.weir.store.SharedStoreContract;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BoardContract;
import dev.weir.store.shared.Notice;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class StandaloneContractTest extends SharedStoreContract {
    @AutoClose
    private static RedisServer redis;

    @AutoClose
    private static final Closer CLOSER = new Closer();

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
    }

    @Override
    protected void close(Node node) {
        CLOSER.add(node);
    }

    @Override
    protected String store() {
        return "{redis: '" + redis.url() + "', timeout: 30s}";
    }

    @ParameterizedTest
    @EachRate
    void everyKeyExpires(Algorithm algorithm) {
        Node node = node(limit(algorithm, 100, "200ms"));
        String keysWithoutTtl = "local n = 0 for _, key in ipairs(redis.call('KEYS', '*')) do"
                + " if redis.call('PTTL', key) == -1 then n = n + 1 end end return n";
        for (int round = 0; round < 10; round++) {
            for (int user = 0; user < 3; user++) {
                node.admitted("a", "user" + user, 70);
            }
            assertThat(redis.command("EVAL", keysWithoutTtl, 0)).isEqualTo("0");
        }
        String counters = "weir:1:" + namespace + ":limiter/a:*";
        eventually(
                "a counter is seen",
                () -> node.admits("a", "ann") && !redis.keys(counters).isEmpty());
        eventually("the counters are gone", () -> redis.keys(counters).isEmpty());
    }

    @Test
    void oneCallerPaysOneScriptCallForAllItsLimits() {
        Node node = node("a: {limit: [100/h, 200/day]}, b: {limit: 100/h, algorithm: token-bucket}");
        node.admits("a", "ann");
        redis.command("CONFIG", "RESETSTAT");
        for (int i = 0; i < 50; i++) {
            node.decide(node.claims("a", "ann"), node.claims("b", "bob"));
        }
        assertThat(decisionCalls()).isEqualTo(50);
    }

    @Test
    void aFloodOfRefusalsHardlyReachesRedis() {
        Node node = node("a: {limit: 1/day}");
        node.admits("a", "ann");
        redis.command("CONFIG", "RESETSTAT");
        assertThat(node.admitted("a", "ann", 100_000)).isZero();
        assertThat(decisionCalls()).isBetween(1L, 100L);
    }

    @Test
    void callersThatWaitTogetherShareACall() {
        Node node = node("a: {limit: 1/day}");
        node.admits("a", "warm");
        redis.command("CONFIG", "RESETSTAT");
        redis.pause();
        var outcomes = IntStream.range(0, 200)
                .mapToObj(i -> node.store().decide(node.claims("a", "user" + i), 0))
                .toList();
        redis.resume();
        assertThat(outcomes).allMatch(outcome -> outcome.join() == Outcome.ADMITTED);
        // On a slow machine Redis counts as distant, and then four calls may leave before the rest have to wait.
        assertThat(decisionCalls()).isBetween(2L, 5L);
    }

    /** Only a heartbeat calls ZCARD. */
    private static long decisionCalls() {
        String statistics = redis.command("INFO", "commandstats");
        return calls(statistics, "evalsha") + calls(statistics, "eval") - calls(statistics, "zcard");
    }

    private static long calls(String statistics, String command) {
        Matcher calls = Pattern.compile("cmdstat_" + command + ":calls=(\\d+)").matcher(statistics);
        return calls.find() ? Long.parseLong(calls.group(1)) : 0;
    }

    @Nested
    class BoardsTest extends BoardContract {
        @Override
        protected Backend open(String namespace) {
            return connect(new RedisProvider(), redis.url(), Optional.empty(), namespace);
        }

        @Test
        void keysLastAsLongAsTheLastNoticeAndHoldNoExpiredOne() {
            post("ttl", 1, new Notice("brief", "", 1), new Notice("long", "", YEAR));
            eventually("one has expired", () -> read("ttl", 0).notices().size() == 1);
            post("ttl", 2, new Notice("long", "", 600_000));
            assertThat(redis.command("HLEN", "weir:1:boards:{board:ttl}:texts")).isEqualTo("1");
            assertThat(redis.keys("*{board:ttl}*"))
                    .hasSize(3)
                    .allSatisfy(key -> assertThat(Long.parseLong(redis.command("PTTL", key)))
                            .isBetween(1L, 600_000L));
            post("ttl", 3, new Notice("long", "", 0));
            assertThat(redis.keys("*{board:ttl}*")).isEmpty();
        }

        @Test
        void aPollAndABlindPostReadNoText() {
            post("poll", 1, new Notice("a", "", YEAR));
            redis.command("CONFIG", "RESETSTAT");
            read("poll", 1);
            assertThat(redis.command("INFO", "commandstats"))
                    .contains("cmdstat_mget")
                    .doesNotContain("cmdstat_set", "cmdstat_zrange:");
            backend.board("poll", List.of(new Notice("b", "", YEAR)), 2, 2).join();
            assertThat(redis.command("INFO", "commandstats"))
                    .contains("cmdstat_hset")
                    .doesNotContain("cmdstat_hget");
        }
    }
}
