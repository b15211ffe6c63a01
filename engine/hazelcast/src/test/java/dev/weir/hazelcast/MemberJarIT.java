package dev.weir.hazelcast;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.setting.RulesException;
import dev.weir.store.Claim;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import dev.weir.store.StoreContract;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Members in their own processes, which have Hazelcast and the packaged member jar. */
class MemberJarIT {
    private static final Path JAR = Path.of("target/weir-hazelcast-member.jar");
    private static final int KEYS = 16;
    private static final int PLENTY = 1_000_000;
    private static final String LIMITERS =
            "\nlimiters: {busy: {limit: " + PLENTY + "/year}, few: {limit: 100/year, on-failure: refuse}}";

    @TempDir
    Path folder;

    private final AtomicIntegerArray asked = new AtomicIntegerArray(KEYS);
    private final AtomicIntegerArray confirmed = new AtomicIntegerArray(KEYS);
    private final AtomicInteger total = new AtomicInteger();
    private final AtomicBoolean running = new AtomicBoolean(true);

    @Test
    @SuppressWarnings("try")
    void aMemberWithoutTheJarStopsTheStart() throws Exception {
        Ports ports = Ports.free(1);
        try (MemberProcess member = new MemberProcess(folder, ports, 0, List.of())) {
            assertThatThrownBy(() -> Node.open("store: " + ports.client("30s") + LIMITERS))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContainingAll(
                            "weir-hazelcast-member.jar", ":" + ports.all().get(0));
        }
    }

    /** One node is a client and the other a member, since Hazelcast runs their calls again in different ways. */
    @Test
    void aMemberKilledInMidTrafficCostsNoCountAndDoublesNone() throws Exception {
        Ports ports = Ports.free(2);
        try (MemberProcess victim = new MemberProcess(folder, ports, 0, List.of(JAR));
                Node embedded = Node.open("store: " + ports.embedded(1, "2s") + LIMITERS);
                Node client = Node.open("store: " + ports.client("2s") + LIMITERS)) {
            HazelcastInstance survivor =
                    Hazelcast.getAllHazelcastInstances().iterator().next();
            eventually(
                    "each member backs up the other",
                    () -> survivor.getPartitionService().getPartitions().stream()
                                    .anyMatch(partition -> partition.getOwner().localMember())
                            && survivor.getCluster().getMembers().size() == 2
                            && survivor.getPartitionService().isClusterSafe());
            List<Node> nodes = List.of(embedded, client);
            FutureTask<Integer> traffic =
                    new FutureTask<>(() -> StoreContract.race(64, i -> drive(nodes.get(i % 2), i / 2 % KEYS)));
            new Thread(traffic).start();
            try {
                eventually("traffic flows", () -> total.get() > 5000);
                victim.kill();
                for (Node node : nodes) {
                    eventually("every key is counted in the store again", () -> allInStore(node));
                }
                int before = total.get();
                eventually("traffic flows again", () -> total.get() > before + 5000);
            } finally {
                running.set(false);
            }
            assertThat(traffic.get()).isEqualTo(64);
            for (int key = 0; key < KEYS; key++) {
                assertThat(PLENTY - client.peek("busy", "user" + key).remaining())
                        .isBetween((long) confirmed.get(key), (long) asked.get(key));
            }
            assertThat(StoreContract.race(400, i -> nodes.get(i % 2).admits("few", "ann")))
                    .isEqualTo(100);
        }
    }

    /**
     * A frozen member is the worst death, since no connection breaks. The yardstick is a count of short sleeps, which a
     * busy machine only stretches. Unstretched, it ends before any time-out but the deadline could.
     */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFrozenMemberHoldsNoDecisionPastItsDeadline() throws Exception {
        Ports ports = Ports.free(1);
        try (MemberProcess member = new MemberProcess(folder, ports, 0, List.of(JAR));
                Node client = Node.open("store: " + ports.client("2s") + LIMITERS)) {
            eventually("the store answers", () -> allInStore(client));
            assertThat(client.admitted("few", "ann", 40)).isEqualTo(40);
            member.freeze();
            List<Claim[]> claims = IntStream.range(0, 4 * KEYS)
                    .mapToObj(i -> client.claims("busy", "user" + i % KEYS))
                    .toList();
            List<CompletableFuture<Outcome>> outcomes = claims.stream()
                    .map(claim -> client.store().decide(claim, 0))
                    .toList();
            for (int step = 0; step < 180 && !outcomes.stream().allMatch(CompletableFuture::isDone); step++) {
                Thread.sleep(20);
            }
            assertThat(outcomes).allMatch(outcome -> outcome.getNow(null) == Outcome.ADMITTED);
            assertThat(claims).noneMatch(claim -> claim[0].source() == Claim.Source.STORE);
            eventually(
                    "decisions no longer wait at all",
                    () -> client.store().decide(client.claims("busy", "bob"), 0).isDone());

            member.thaw();
            eventually("the store answers again", () -> allInStore(client));
            for (int key = 0; key < KEYS; key++) {
                assertThat(PLENTY - client.peek("busy", "user" + key).remaining())
                        .isBetween(0L, 4L);
            }
            assertThat(StoreContract.race(200, i -> client.admits("few", "ann")))
                    .isEqualTo(60);
        }
    }

    /** Whether every decision was made, and far sooner than Hazelcast's own time-outs. */
    private boolean drive(Node node, int key) {
        boolean decided = true;
        while (running.get()) {
            Claim[] claims = node.claims("busy", "user" + key);
            CompletableFuture<Outcome> outcome = node.store().decide(claims, 0);
            decided &= outcome.orTimeout(15, TimeUnit.SECONDS).join() == Outcome.ADMITTED;
            asked.incrementAndGet(key);
            if (claims[0].source() == Claim.Source.STORE) {
                confirmed.incrementAndGet(key);
                total.incrementAndGet();
            } else {
                LockSupport.parkNanos(50_000_000);
            }
        }
        return decided;
    }

    private static boolean allInStore(Node node) {
        return IntStream.range(0, KEYS)
                .allMatch(key -> node.peek("busy", "user" + key).source() == Claim.Source.STORE);
    }
}
