package dev.weir.jmh.contender;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import io.github.bucket4j.grid.hazelcast.HazelcastProxyManager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Two Hazelcast members in this JVM, on loopback, with one backup of each entry. */
public final class Members {
    private static final int BUCKET4J_TYPE_IDS = 1000;

    private static boolean keep;
    private static @Nullable Members kept;

    private final List<HazelcastInstance> members = new ArrayList<>();

    private Members() throws IOException, InterruptedException {
        String cluster = UUID.randomUUID().toString();
        int first = Deployment.freePort();
        join(cluster, first, first);
        join(cluster, Deployment.freePort(), first);
        if (get(1).getCluster().getMembers().size() != 2) {
            throw new IOException("the Hazelcast members haven't found each other");
        }
        // The first use gives out the partitions.
        get(0).getMap("any").put("any", "any");
        while (!get(0).getPartitionService().isClusterSafe()) {
            Thread.sleep(50);
        }
    }

    /** Lets all trials in this JVM share their members, which take seconds to start. The caller must exit the JVM. */
    public static synchronized void keepBetweenTrials() {
        keep = true;
    }

    static synchronized Members start(Resources trial) throws IOException, InterruptedException {
        Members members = kept == null ? new Members() : kept;
        if (keep) {
            kept = members;
        } else {
            trial.onClose(() -> members.members.forEach(
                    member -> member.getLifecycleService().terminate()));
        }
        return members;
    }

    HazelcastInstance get(int node) {
        return members.get(node % members.size());
    }

    /** The operations that both have run, backups included. Hazelcast's public statistics miss entry processors. */
    long operations() {
        return members.stream()
                .mapToLong(member -> ((HazelcastInstanceProxy) member)
                        .getOriginal()
                        .node
                        .getNodeEngine()
                        .getOperationService()
                        .getExecutedOperationCount())
                .sum();
    }

    private void join(String cluster, int port, int firstPort) {
        Config config = new Config()
                .setClusterName(cluster)
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                .setProperty("hazelcast.shutdownhook.enabled", "false")
                .setProperty("hazelcast.logging.type", "none");
        config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        config.getNetworkConfig().getInterfaces().setEnabled(true).addInterface("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        join.getMulticastConfig().setEnabled(false);
        join.getAutoDetectionConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true).addMember("127.0.0.1:" + firstPort);
        HazelcastProxyManager.addCustomSerializers(config.getSerializationConfig(), BUCKET4J_TYPE_IDS);
        members.add(Hazelcast.newHazelcastInstance(config));
    }
}
