package dev.weir.jmh.contender;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.weir.Weir;
import io.github.bucket4j.grid.hazelcast.Bucket4jHazelcast;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Nodes that are clients of the cluster that {@link OwnStores} names, or else take turns on two {@link Members}. */
final class HazelcastDeployment extends Deployment {
    private static final String WEIRS_MAP = "weir-v1";
    private static final long CONNECT_MILLIS = 10_000;

    private final @Nullable Members members;
    private final IntFunction<HazelcastInstance> instances;

    HazelcastDeployment() throws IOException, InterruptedException {
        String given = System.getenv(OwnStores.HAZELCAST);
        if (given == null) {
            members = Members.start(resources);
            instances = members::get;
        } else {
            members = null;
            instances = node -> client(given);
        }
        HazelcastInstance admin = instances.apply(0);
        resources.onClose(() -> deleteKeys(admin));
    }

    private HazelcastInstance client(String addresses) {
        ClientConfig config = new ClientConfig()
                .setClusterName(System.getenv().getOrDefault(OwnStores.HAZELCAST_CLUSTER, "dev"))
                .setProperty("hazelcast.logging.type", "none")
                .setBackupAckToClientEnabled(false);
        config.getNetworkConfig()
                .setAddresses(List.of(addresses.split(",")))
                .getAutoDetectionConfig()
                .setEnabled(false);
        config.getConnectionStrategyConfig().getConnectionRetryConfig().setClusterConnectTimeoutMillis(CONNECT_MILLIS);
        HazelcastInstance client = HazelcastClient.newHazelcastClient(config);
        resources.onClose(client::shutdown);
        return client;
    }

    private void deleteKeys(HazelcastInstance admin) {
        admin.getMap(namespace).destroy();
        IMap<Object, Object> weirs = admin.getMap(WEIRS_MAP);
        if (members != null) {
            weirs.clear();
        } else {
            weirs.keySet().stream()
                    .filter(key -> key.toString().contains(namespace))
                    .forEach(weirs::delete);
        }
    }

    @Override
    String connect(int node, Weir.Builder builder) {
        builder.storeClient(instances.apply(node));
        return "{hazelcast: {}, timeout: " + timeout + "}";
    }

    @Override
    public OptionalLong commands() {
        return members == null ? OptionalLong.empty() : OptionalLong.of(members.operations());
    }

    @Override
    Contender peer(int node, String name, Limit limit) {
        HazelcastInstance instance = instances.apply(node);
        return switch (name) {
            case "bucket4j", "bucket4j-batching" ->
                Buckets.inStore(
                        Bucket4jHazelcast.entryProcessorBasedBuilder(instance.<String, byte[]>getMap(namespace))
                                .build(),
                        "",
                        name,
                        limit);
            case CONTROL -> control(instance.getMap(namespace), limit.permits());
            default -> throw unknown(name, "bucket4j[-batching]");
        };
    }

    private static Contender control(IMap<String, Long> counts, long permits) {
        return key -> {
            if (counts.getOrDefault(key, 0L) >= permits) {
                return false;
            }
            counts.lock(key);
            try {
                counts.set(key, counts.getOrDefault(key, 0L) + 1);
            } finally {
                counts.unlock(key);
            }
            return true;
        };
    }
}
