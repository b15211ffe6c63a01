package dev.weir.hazelcast;

import com.hazelcast.cluster.Member;
import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.config.InvalidConfigurationException;
import com.hazelcast.config.MapConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.nio.serialization.HazelcastSerializationException;
import dev.weir.hazelcast.member.Probe;
import dev.weir.setting.RulesException;
import dev.weir.store.StoreContext;
import java.lang.System.Logger.Level;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Checks that a cluster can run Weir's calls, and configures the map. A cluster forgets that when it restarts. */
record ClusterSetup(StoreContext store) {
    static final String MAP = "weir-v1";

    /**
     * Returns the cluster time.
     *
     * @throws RulesException if a member lacks the jar
     */
    long prepare(HazelcastInstance instance) throws InterruptedException {
        long clusterTime = probe(instance);
        // As objects, entries change in place, so a decision doesn't copy its whole shard.
        MapConfig map = new MapConfig(MAP).setInMemoryFormat(InMemoryFormat.OBJECT);
        try {
            instance.getConfig().addMapConfig(map);
        } catch (InvalidConfigurationException e) {
            store.log()
                    .write(
                            Level.INFO,
                            "Hazelcast has its own settings for the map " + MAP
                                    + "; they need in-memory-format: OBJECT, and no eviction");
        }
        return clusterTime;
    }

    private long probe(HazelcastInstance instance) throws InterruptedException {
        Probe probe = new Probe(store.counters().stream()
                .flatMap(counter -> counter.meters().stream())
                .toList());
        long clusterTime = 0;
        for (Member member : instance.getCluster().getMembers()) {
            if (member.isLiteMember()) {
                continue;
            }
            try {
                clusterTime = instance.getExecutorService(MAP)
                        .submitToMember(probe, member)
                        .get(5, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException | HazelcastSerializationException e) {
                String who = "the Hazelcast member " + member.getAddress();
                if (e instanceof HazelcastSerializationException
                        || e.getCause() instanceof HazelcastSerializationException) {
                    throw new RulesException(who + " can't run Weir's code: put this version's"
                            + " weir-hazelcast-member.jar on the class path of every member, and restart them");
                }
                throw new IllegalStateException(who + " doesn't answer: " + e, e);
            }
        }
        return clusterTime;
    }
}
