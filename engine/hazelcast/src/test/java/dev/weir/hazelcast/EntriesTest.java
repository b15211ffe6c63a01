package dev.weir.hazelcast;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.map.IMap;
import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Reading;
import dev.weir.algorithm.Window;
import dev.weir.hazelcast.member.Answer;
import dev.weir.hazelcast.member.Call;
import dev.weir.hazelcast.member.Decide;
import dev.weir.hazelcast.member.Posting;
import dev.weir.hazelcast.member.Step;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Limit;
import dev.weir.hazelcast.member.Step.Part;
import dev.weir.hazelcast.member.UseBoard;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import dev.weir.store.StoreContract;
import dev.weir.store.shared.Notice;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** What the members hold. The last test ends one of them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EntriesTest {
    private static final long LIMIT = 10_000;
    private static final Limit LOG = new Limit(
            "log", new Quota(Algorithm.SLIDING_LOG, LIMIT, Window.of(Duration.ofDays(1)), LIMIT, false).meter());

    private static TestCluster cluster;
    private static Node node;
    private static IMap<String, Object> map;

    @BeforeAll
    static void start() {
        cluster = new TestCluster(2);
        node = Node.open(
                """
                store: {hazelcast: {members: %s, cluster: %s, max-keys: 10000}, timeout: 5s}
                namespace: /shop
                limiters: {brief: {limit: 1/100ms}, day: {limit: 5/day}, slow: {algorithm: token-bucket, limit: 1/year, burst: 90}}
                """.formatted(cluster.ports().members(), cluster.ports().cluster()));
        map = cluster.member(0).getMap("weir-v1");
    }

    @AfterAll
    static void stop() {
        node.close();
        cluster.close();
    }

    @Test
    @Order(1)
    void everyEntryLivesAsLongAsItIsNeededAndNoLonger() {
        node.admits("brief", "ann");
        assertThat(map.keySet()).contains(shardOf("ann"));
        eventually("the idle shard is gone", () -> !map.containsKey(shardOf("ann")));
        node.admits("day", "bob");
        node.admits("brief", "bob");
        assertThat(ttl(shardOf("bob")))
                .isBetween(Duration.ofDays(1), Duration.ofDays(1).plusSeconds(3));
        node.decide(node.claims("slow", Node.user("cy"), 90));
        assertThat(ttl(shardOf("cy"))).isEqualTo(Duration.ofDays(20 * 365));
        assertThat(ttl("/shop|nodes")).isEqualTo(Duration.ofSeconds(7));
    }

    @Test
    @Order(2)
    void aCallIsAppliedOnceAndOnlyInTime() {
        Call first = call(1, 5, Action.CHARGE);
        assertThat(remaining("once", first)).isEqualTo(LIMIT - 1);
        assertThat(remaining("once", call(2, 1, Action.CHARGE))).isEqualTo(LIMIT - 2);
        assertThatThrownBy(() -> remaining("once", first)).hasMessageContaining("not run again");
        assertThat(remaining("once", call(1, 6, Action.CHARGE))).isEqualTo(LIMIT - 3);
        assertThatThrownBy(() -> remaining("once", first)).hasMessageContaining("not run again");
        assertThatThrownBy(
                        () -> remaining("once", new Call(3, 1, System.currentTimeMillis() - 1000, 1000, first.steps())))
                .hasMessageContaining("too late");
        assertThat(remaining("once", call(1, 7, Action.PEEK))).isEqualTo(LIMIT - 3);
    }

    @Test
    @Order(3)
    void aFloodOfKeysPushesOutOnlyItsOwnKindAndIsStillCounted() throws Exception {
        assertThat(node.admitted("day", "refused", 7)).isEqualTo(5);
        assertThat(node.admits("day", "light")).isTrue();
        assertThat(node.admits("slow", "other rule")).isTrue();

        assertThat(StoreContract.race(30_000, i -> node.admits("day", "user" + i)))
                .isEqualTo(30_000);

        assertThat(node.store().evictions()).isBetween(19_000L, 23_000L);
        assertThat(node.admitted("day", "newcomer", 7)).isEqualTo(5);
        assertThat(node.log())
                .filteredOn(line -> line.contains("store is full"))
                .hasSize(1);
        assertThat(node.admitted("day", "light", 7)).as("evicted").isEqualTo(5);
        assertThat(node.admitted("slow", "other rule", 99)).isEqualTo(89);
        assertThat(node.store()
                        .peek(node.claims("day", Node.user("refused"), 1))
                        .join())
                .isEqualTo(Outcome.REFUSED);
    }

    @Test
    @Order(4)
    void aBackupHasEveryChargeAndNoticeAndKnowsTheCallsThatMadeThem() {
        List<String> keys = IntStream.range(0, 200)
                .mapToObj(i -> "key" + i)
                .filter(key -> !cluster.member(0)
                        .getPartitionService()
                        .getPartition(key)
                        .getOwner()
                        .localMember())
                .toList();
        Call onlyCharge = call(1, 1, Action.CHARGE);
        remaining(keys.get(0), onlyCharge);
        for (int i = 1; i < 1500; i++) {
            remaining(keys.get(1), call(1, i, Action.CHARGE));
        }
        Call lastCharge = call(1, 1500, Action.CHARGE);
        remaining(keys.get(1), lastCharge);

        UseBoard ban = posting(1, 600_000);
        map.executeOnKey(keys.get(2), ban);
        map.executeOnKey(keys.get(3), ban);
        map.executeOnKey(keys.get(3), posting(2, 0));

        cluster.member(1).getLifecycleService().terminate();

        UseBoard poll = new UseBoard(new Posting(3, 0, 3, List.of()), 0);
        assertThat(Boards.read(map.executeOnKey(keys.get(2), poll)).notices())
                .extracting(Notice::text)
                .containsExactly("banned");
        assertThat(ttl(keys.get(2))).isEqualTo(Duration.ofSeconds(602));
        assertThat(Boards.read(map.executeOnKey(keys.get(3), ban)).notices())
                .as("lifted for good")
                .isEmpty();
        assertThatThrownBy(() -> remaining(keys.get(0), onlyCharge)).hasMessageContaining("not run again");
        assertThatThrownBy(() -> remaining(keys.get(1), lastCharge)).hasMessageContaining("not run again");
        assertThat(remaining(keys.get(0), call(2, 1, Action.PEEK))).isEqualTo(LIMIT - 1);
        assertThat(remaining(keys.get(1), call(2, 1, Action.PEEK))).isEqualTo(LIMIT - 1500);
        assertThat(ttl(keys.get(1)))
                .isBetween(Duration.ofDays(1), Duration.ofDays(1).plusSeconds(3));
    }

    private static UseBoard posting(long id, long millis) {
        List<Notice> posts = List.of(new Notice("ann", "banned", millis));
        return new UseBoard(new Posting(id, System.currentTimeMillis() + 300_000, id, Boards.pins(posts)), 0);
    }

    private static String shardOf(String user) {
        return "/shop|counters:" + Math.floorMod(("user=" + user).hashCode(), 4);
    }

    private static Duration ttl(String key) {
        return Duration.ofMillis(map.getEntryView(key).getTtl());
    }

    private static Call call(long node, long sequence, Action action) {
        Step step = new Step(action, List.of(new Part(LOG, "k", Step.Role.TAKE, 1, 0)), 0, 0);
        return new Call(node, sequence, System.currentTimeMillis() + 300_000, 1000, List.of(step));
    }

    private static long remaining(String key, Call call) {
        Reading reading = new Reading();
        Answer.of(map.executeOnKey(key, new Decide(call))).next(reading);
        return reading.remaining();
    }
}
