package dev.weir.redis;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Weir;
import dev.weir.store.Claim;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import dev.weir.store.StoreContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;

/** Real servers fail under traffic. Every request still gets an answer, and exact counting resumes. */
@Timeout(240)
class OutageTest {
    private static final int ROOMY = 1_000_000;
    private static final String LIMITERS = "\nlimiters: {a: {limit: 100/day}, roomy: {limit: " + ROOMY + "/day}}";

    @AutoClose
    private static final Closer CLOSER = new Closer();

    private final List<Node> nodes = new ArrayList<>();
    private final List<AutoCloseable> servers = new ArrayList<>();

    @AfterEach
    void stop() throws Exception {
        nodes.forEach(CLOSER::add);
        for (AutoCloseable server : servers) {
            server.close();
        }
    }

    @Test
    void paused() throws Exception {
        RedisServer redis = own(RedisServer.start());
        survive("'" + redis.url() + "'", redis::pause, redis::resume, true);
    }

    @Test
    void killedAndRestartedEmpty() throws Exception {
        RedisServer redis = own(RedisServer.start());
        survive("'" + redis.url() + "'", redis::kill, redis::restart, false);
    }

    @Test
    void outOfMemory() throws Exception {
        RedisServer redis = own(RedisServer.start());
        survive(
                "'" + redis.url() + "'",
                () -> redis.command("CONFIG", "SET", "maxmemory", 1),
                () -> redis.command("CONFIG", "SET", "maxmemory", 0),
                true);
        assertThat(nodes.get(0).log()).anyMatch(line -> line.contains("unavailable") && line.contains("maxmemory"));
        assertThat(nodes.get(0).log()).anyMatch(line -> line.contains(":" + redis.port() + ")"));
    }

    @Test
    void failedOverBySentinel() throws Exception {
        RedisServer master = own(RedisServer.start("repl-diskless-sync-delay 0"));
        RedisServer replica = own(RedisServer.start("replicaof 127.0.0.1 " + master.port()));
        eventually("the replica follows", () -> replica.command("INFO").contains("master_link_status:up"));
        RedisServer sentinel = own(RedisServer.sentinel(
                "requirepass watchword",
                "sentinel monitor main 127.0.0.1 " + master.port() + " 1",
                // Well past the nodes' deadline, or the failover could be over before they see an outage.
                "sentinel down-after-milliseconds main 4000",
                "sentinel failover-timeout main 5000"));
        String settings =
                "{sentinel: {master: main, password: watchword, nodes: ['127.0.0.1:" + sentinel.port() + "']}}";
        Node early = node(settings);
        awaitShared(early);
        assertThat(early.admitted("a", "ann", 60)).isEqualTo(60);
        eventually("the count is replicated", () -> replica.keys("*user=ann*").size() == 1);
        survive(settings, master::kill, () -> {}, false);
        assertThat(replica.command("INFO")).contains("role:master");
        assertThat(nodes.get(1).admitted("a", "ann", 60)).isEqualTo(40);
    }

    @Test
    void oneMasterOfAClusterPaused() {
        RedisCluster cluster = own(new RedisCluster());
        Node node = node(cluster.settings());
        awaitShared(node);
        RedisServer frozen = cluster.masters().stream()
                .filter(master -> master.keys("*:nodes").isEmpty())
                .findFirst()
                .orElseThrow();
        frozen.pause();
        List<Claim[]> requests = new ArrayList<>();
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            requests.add(node.claims("a", "user" + i));
            outcomes.add(node.store().decide(requests.get(i), 0));
        }
        assertThat(outcomes).allMatch(outcome -> outcome.join() == Outcome.ADMITTED);
        assertThat(requests)
                .extracting(claims -> claims[0].source())
                .contains(Claim.Source.STORE, Claim.Source.FALLBACK);
        frozen.resume();
    }

    @Test
    void theMasterWithTheListOfNodesPaused() {
        RedisCluster cluster = own(new RedisCluster());
        // Or the others would soon declare it dead, and its absence would be an error instead of silence.
        cluster.masters().forEach(master -> master.command("CONFIG", "SET", "cluster-node-timeout", 600_000));
        Node node = node(cluster.settings());
        awaitShared(node);
        IntStream.range(0, 30).forEach(i -> node.admits("a", "user" + i));
        RedisServer frozen = cluster.masters().stream()
                .filter(master -> !master.keys("*:nodes").isEmpty())
                .findFirst()
                .orElseThrow();
        String user = IntStream.range(0, 30)
                .mapToObj(i -> "user" + i)
                .filter(name -> frozen.keys("*=" + name + "}").isEmpty())
                .findFirst()
                .orElseThrow();
        cluster.masters().forEach(RedisServer::pause);
        eventually("the outage is seen", () -> lastChange(node).contains("unavailable"));
        cluster.masters().stream().filter(master -> !master.equals(frozen)).forEach(RedisServer::resume);
        eventually("the other masters are in use", () -> node.peek("a", user).source() == Claim.Source.STORE);
        assertThat(node.admitted("a", user, 120)).isEqualTo(99);
        frozen.resume();
        eventually(
                "the probes leave nothing",
                () -> cluster.masters().stream()
                        .allMatch(master -> master.keys("*probe-*").isEmpty()));
    }

    @Test
    void anyOneMasterOfAClusterAbsentAtStart() {
        RedisCluster cluster = own(new RedisCluster());
        for (RedisServer absent : cluster.masters()) {
            absent.kill();
            Node node = node(cluster.settings());
            AtomicInteger users = new AtomicInteger();
            eventually(
                    "the other masters are in use",
                    () -> node.peek("a", "user" + users.incrementAndGet()).source() == Claim.Source.STORE);
            absent.restart();
            eventually(
                    "all masters are in use",
                    () -> IntStream.range(0, 30)
                            .allMatch(i -> node.peek("a", "user" + i).source() == Claim.Source.STORE));
        }
    }

    @Test
    void aClusterFailsOver() throws Exception {
        RedisCluster cluster = own(new RedisCluster());
        Node first = node(cluster.settings());
        Node second = node(cluster.settings());
        awaitShared(first);
        assertThat(first.admitted("a", "ann", 60)).isEqualTo(60);
        RedisServer master = cluster.masters().stream()
                .filter(server -> !server.keys("*user=ann*").isEmpty())
                .findFirst()
                .orElseThrow();
        own(cluster.replicate(master));
        master.kill();
        assertThat(first.admits("a", "ann")).isTrue();
        for (Node node : List.of(first, second)) {
            eventually("the replica has taken over", () -> node.peek("a", "ann").source() == Claim.Source.STORE);
        }
        assertThat(StoreContract.race(100, i -> (i % 2 == 0 ? first : second).admits("a", "ann")))
                .isEqualTo(40);
    }

    @Test
    void absentAtStart() throws Exception {
        RedisServer redis = own(RedisServer.start());
        redis.kill();
        startWithout(redis, redis::restart);
    }

    @Test
    void frozenAtStart() throws Exception {
        RedisServer redis = own(RedisServer.start());
        redis.pause();
        startWithout(redis, redis::resume);
    }

    @Test
    void aBorrowedClientThatRetriesDoesNotChargeTwice() throws Exception {
        RedisServer redis = own(RedisServer.start());
        Config config = new Config().setNettyThreads(2);
        config.useSingleServer()
                .setAddress(redis.url())
                .setTimeout(1000)
                .setRetryAttempts(10)
                .setRetryDelay(new ConstantDelay(Duration.ofMillis(50)));
        RedissonClient client = Redisson.create(config);
        servers.add(client::shutdown);
        try (Weir weir = Weir.builder().storeClient(client).parse(LIMITERS)) {
            weir.limiter("a").tryAcquire("ann");
            redis.pause();
            assertThat(weir.limiter("a").tryAcquire("ann").allowed()).isTrue();
            // Past the client's own timeout and Weir's, after either of which it would be sent again.
            Thread.sleep(3500);
            redis.resume();
            eventually("the store is back", () -> weir.limiter("a").peek("ann").remaining() < 99);
            assertThat(weir.limiter("a").peek("ann").remaining()).isEqualTo(98);
        }
    }

    private void startWithout(RedisServer redis, Runnable repair) throws Exception {
        Node first = node("'" + redis.url() + "'");
        assertThat(first.admitted("a", "ann", 150)).isEqualTo(100);
        assertThat(first.log()).singleElement().asString().contains("WARNING", "unavailable");
        repair.run();
        assertCountsExactly(first, node("'" + redis.url() + "'"));
        assertThat(first.log().get(1)).contains("store is back");
    }

    private void survive(String settings, Runnable damage, Runnable repair, boolean keepsData) throws Exception {
        Node first = node(settings);
        Node second = node(settings);
        awaitShared(first);
        awaitShared(second);
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger requests = new AtomicInteger();
        AtomicInteger confirmed = new AtomicInteger();
        List<CompletableFuture<Void>> clients = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Node node = i % 2 == 0 ? first : second;
            Runnable client = () -> {
                while (!stop.get()) {
                    Claim[] claims = node.claims("roomy", "everyone");
                    assertThat(node.decide(claims)).isEqualTo(Outcome.ADMITTED);
                    requests.incrementAndGet();
                    confirmed.addAndGet(claims[0].source() == Claim.Source.STORE ? 1 : 0);
                    LockSupport.parkNanos(2_000_000);
                }
            };
            clients.add(CompletableFuture.runAsync(client, task -> new Thread(task).start()));
        }
        try {
            eventually("there is traffic", () -> confirmed.get() > 200);
            damage.run();
            eventually("the outage is seen", () -> lastChange(first).contains("unavailable"));
            assertThat(first.store().decide(first.claims("roomy", "other"), 0)).isCompletedWithValue(Outcome.ADMITTED);
            int before = requests.get();
            eventually("traffic goes on", () -> requests.get() > before + 1000);
            repair.run();
            awaitShared(first);
            awaitShared(second);
        } finally {
            stop.set(true);
        }
        clients.forEach(CompletableFuture::join);
        long used = ROOMY - first.peek("roomy", "everyone").remaining();
        // Only the calls that were in flight can have been charged unconfirmed, and each of them once.
        assertThat(used).isBetween(keepsData ? confirmed.get() : 0L, Math.min(requests.get(), confirmed.get() + 32L));
        assertCountsExactly(first, second);
        assertThat(lastChange(first)).contains("store is back");
    }

    private static void assertCountsExactly(Node first, Node second) throws Exception {
        awaitShared(first);
        awaitShared(second);
        String user = UUID.randomUUID().toString();
        assertThat(StoreContract.race(300, i -> (i % 2 == 0 ? first : second).admits("a", user)))
                .isEqualTo(100);
    }

    private static String lastChange(Node node) {
        return node.log().stream().filter(line -> line.contains("store is")).reduce("", (earlier, later) -> later);
    }

    private static void awaitShared(Node node) {
        eventually("the store is in use", () -> {
            Claim[] claims = node.claims("roomy", "probe");
            node.decide(claims);
            return claims[0].source() == Claim.Source.STORE && lastChange(node).contains("limits are shared");
        });
    }

    /** The deadline is twice the usual one, for a test machine that is busy with other things. */
    private Node node(String settings) {
        Node node = Node.open("store: {redis: " + settings + ", timeout: 1s}" + LIMITERS);
        nodes.add(node);
        return node;
    }

    private <T extends AutoCloseable> T own(T server) {
        servers.add(server);
        return server;
    }
}
