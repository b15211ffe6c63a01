package dev.weir.hazelcast;

import static dev.weir.store.Eventually.eventually;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import java.util.ArrayList;
import java.util.List;

/** Plain Hazelcast members in this JVM, on free loopback ports: an existing cluster for Weir to be a client of. */
public final class TestCluster implements AutoCloseable {
    private final Ports ports;
    private final List<HazelcastInstance> members = new ArrayList<>();

    public TestCluster(int size) {
        this(Ports.free(size));
    }

    public TestCluster(Ports ports) {
        this.ports = ports;
        for (int port : ports.all()) {
            members.add(Hazelcast.newHazelcastInstance(Config.loadFromString(ports.memberFile(port))));
        }
        awaitFormed(members);
    }

    /** Waits until all have joined and every partition has its backup. */
    static void awaitFormed(List<HazelcastInstance> members) {
        eventually(
                "the members have joined",
                () -> members.stream()
                        .allMatch(member -> member.getCluster().getMembers().size() == members.size()));
        eventually(
                "the partitions have owners", () -> members.get(0).getMap("any").isEmpty());
        eventually("the cluster is safe", members.get(0).getPartitionService()::isClusterSafe);
    }

    public Ports ports() {
        return ports;
    }

    public HazelcastInstance member(int index) {
        return members.get(index);
    }

    @Override
    public void close() {
        members.forEach(member -> member.getLifecycleService().terminate());
    }
}
