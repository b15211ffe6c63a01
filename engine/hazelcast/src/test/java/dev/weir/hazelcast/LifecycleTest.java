package dev.weir.hazelcast;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.cluster.ClusterState;
import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.map.impl.MapService;
import com.hazelcast.map.impl.proxy.MapProxyImpl;
import dev.weir.setting.RulesException;
import dev.weir.store.Claim;
import dev.weir.store.Node;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {

    @Test
    void embeddedMembersShareALimitHandItOverAndLeaveNothingBehind() throws Exception {
        Ports ports = Ports.free(2);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        Set<ObjectName> beans = hazelcastBeans();
        try (Node first = open(ports.embedded(0, "30s"));
                Node client = open(ports.client("30s"))) {
            try (Node second = open(ports.embedded(1, "30s"))) {
                for (int i = 0; i < 20; i++) {
                    assertThat(first.admitted("a", "user" + i, 2) + second.admitted("a", "user" + i, 2))
                            .isEqualTo(4);
                }
                for (Node node : List.of(first, second, client)) {
                    assertThat(node.log())
                            .filteredOn(line -> line.startsWith("INFO"))
                            .containsExactly("INFO The hazelcast store is connected, and limits are shared.");
                    assertThat(lines(node, "WARNING")).isLessThan(3);
                    assertThat(node.log()).anyMatch(line -> line.startsWith("DEBUG Hazelcast: "));
                }
            }
            for (int i = 0; i < 20; i++) {
                assertThat(first.admitted("a", "user" + i, 2)).isEqualTo(1);
            }
        }
        assertThat(hazelcastBeans()).isEqualTo(beans);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !threads.contains(thread))
                .noneMatch(thread -> thread.getName().matches("hz.*|.*weir.*"));
    }

    /** The build gives the common pool one thread, as on two cores, where Hazelcast is apt to do that. */
    @Test
    void startsNoThreadForEachDecision() {
        Ports ports = Ports.free(1);
        try (Node member = open(ports.embedded(0, "30s"));
                Node client = open(ports.client("30s"))) {
            long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
            for (int i = 0; i < 500; i++) {
                assertThat(member.admits("a", "user" + i) && client.admits("a", "user" + i))
                        .isTrue();
            }
            assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount())
                    .isLessThan(before + 250);
        }
    }

    @Test
    void startsWithoutItsClusterAndSetsUpEachNewOne() {
        Ports ports = Ports.free(1);
        try (Node node = open(ports.client("5s"))) {
            assertThat(node.admitted("a", "alone", 7)).isEqualTo(5);
            for (int round = 1; round <= 2; round++) {
                long outages = round;
                eventually("the outage is noticed", () -> lines(node, "is unavailable") == outages);
                try (TestCluster cluster = new TestCluster(ports)) {
                    eventually("the store is back", () -> lines(node, "store is back") == outages);
                    assertThat(node.admitted("a", "user" + round, 7)).isEqualTo(5);
                    assertThat(cluster.member(0).getMap("weir-v1").keySet())
                            .anyMatch(key -> key.toString().startsWith("|counters:"));
                    assertThat(formatInForce(cluster)).isEqualTo(InMemoryFormat.OBJECT);
                }
            }
            assertThat(lines(node, "WARNING Hazelcast")).isLessThan(3);
        }
    }

    @Test
    void readsAClientsFileAndStopsAtTheWrongClusterName(@TempDir Path folder) throws Exception {
        try (TestCluster cluster = new TestCluster(1)) {
            Ports ports = cluster.ports();
            Path file =
                    Files.writeString(folder.resolve("client.yaml"), """
                    hazelcast-client:
                      cluster-name: %s
                      network: {cluster-members: %s, auto-detection: {enabled: false}}
                    """.formatted(ports.cluster(), ports.members()));
            try (Node node = open("{hazelcast: {file: '" + file + "'}, timeout: 30s}")) {
                eventually(
                        "the member has a key",
                        () -> node.admits("a", "user" + System.nanoTime())
                                && cluster.member(0).getMap("weir-v1").size() > 1);
            }
            assertThatThrownBy(() -> open(new Ports("other", ports.all()).client("30s")))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContaining("isn't named 'other'");
        }
    }

    @Test
    void aTakenPortStopsTheStart() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> open(new Ports("any", List.of(taken.getLocalPort())).embedded(0, "30s")))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContainingAll("Hazelcast can't start", String.valueOf(taken.getLocalPort()));
        }
    }

    @Test
    void aMemberThatCannotJoinStartsWithoutItsClusterAndJoinsLater() {
        Ports ports = Ports.free(2);
        try (TestCluster cluster =
                new TestCluster(new Ports(ports.cluster(), ports.all().subList(0, 1)))) {
            cluster.member(0).getCluster().changeClusterState(ClusterState.FROZEN);
            try (Node node = open(ports.embedded(1, "5s"))) {
                assertThat(node.admitted("a", "alone", 7)).isEqualTo(5);
                assertThat(node.log()).anyMatch(line -> line.contains("can't join its cluster"));
                cluster.member(0).getCluster().changeClusterState(ClusterState.ACTIVE);
                eventually("it counts in the store", () -> node.peek("a", "ann").source() == Claim.Source.STORE);
                assertThat(cluster.member(0).getCluster().getMembers()).hasSize(2);
            }
        }
    }

    @Test
    void aMemberAndAClientThatShutDownAreStartedAgain() {
        Ports ports = Ports.free(1);
        try (Node member = open(ports.embedded(0, "5s"));
                Node client = open(ports.client("5s"))) {
            HazelcastClient.getAllHazelcastClients().iterator().next().shutdown();
            Hazelcast.getAllHazelcastInstances()
                    .iterator()
                    .next()
                    .getLifecycleService()
                    .terminate();
            for (Node node : List.of(member, client)) {
                eventually("it counts in the store", () -> node.peek("a", "bob").source() == Claim.Source.STORE);
                assertThat(lines(node, "started again")).isOne();
            }
            assertThat(member.admitted("a", "ann", 3) + client.admitted("a", "ann", 3))
                    .isEqualTo(5);
        }
        assertThat(Hazelcast.getAllHazelcastInstances()).isEmpty();
    }

    /** A map keeps the settings that it was created with, whatever the cluster's configuration says later. */
    private static InMemoryFormat formatInForce(TestCluster cluster) {
        MapService service = ((MapProxyImpl<?, ?>) cluster.member(0).getMap("weir-v1")).getService();
        return service.getMapServiceContext()
                .getMapContainer("weir-v1")
                .getMapConfig()
                .getInMemoryFormat();
    }

    private static Set<ObjectName> hazelcastBeans() throws Exception {
        return ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("com.hazelcast*:*"), null);
    }

    private static long lines(Node node, String text) {
        return node.log().stream().filter(line -> line.contains(text)).count();
    }

    private static Node open(String store) {
        return Node.open("store: " + store + "\nlimiters: {a: {limit: 5/day}}");
    }
}
