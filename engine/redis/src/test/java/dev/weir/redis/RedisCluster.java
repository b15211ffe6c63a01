package dev.weir.redis;

import static dev.weir.store.Eventually.eventually;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three masters, each with a third of the slots. */
public final class RedisCluster implements AutoCloseable {
    private static final int SLOTS = 16_384;
    private static final String[] SETTINGS = {
        "cluster-enabled yes",
        "cluster-require-full-coverage no",
        "cluster-node-timeout 4000",
        "repl-diskless-sync-delay 0"
    };

    private final List<RedisServer> masters =
            Stream.generate(() -> RedisServer.start(SETTINGS)).limit(3).toList();

    public RedisCluster() {
        for (int i = 0; i < 3; i++) {
            RedisServer master = masters.get(i);
            Stream<Integer> slots =
                    IntStream.range(i * SLOTS / 3, (i + 1) * SLOTS / 3).boxed();
            master.command(
                    Stream.concat(Stream.of("CLUSTER", "ADDSLOTS"), slots).toArray());
            master.command("CLUSTER", "SET-CONFIG-EPOCH", i + 1);
            for (RedisServer earlier : masters.subList(0, i)) {
                master.command("CLUSTER", "MEET", "127.0.0.1", earlier.port());
            }
        }
        eventually(
                "the cluster has formed",
                () -> masters.stream()
                        .map(master -> master.command("CLUSTER", "INFO"))
                        .allMatch(info -> info.contains("cluster_state:ok") && info.contains("slots_ok:" + SLOTS)));
    }

    /** Starts a replica, which the caller closes. */
    public RedisServer replicate(RedisServer master) {
        RedisServer replica = RedisServer.start(SETTINGS);
        masters.forEach(other -> replica.command("CLUSTER", "MEET", "127.0.0.1", other.port()));
        String id = master.command("CLUSTER", "MYID");
        eventually(
                "the replica knows its master",
                () -> replica.command("CLUSTER", "REPLICATE", id).equals("OK"));
        eventually("the replica follows", () -> replica.command("INFO").contains("master_link_status:up"));
        eventually(
                "the masters know it",
                () -> masters.stream()
                        .allMatch(other -> other.command("CLUSTER", "NODES").contains("slave")));
        return replica;
    }

    public List<RedisServer> masters() {
        return masters;
    }

    /** The value of {@code redis:}. */
    public String settings() {
        return "{cluster: ['" + masters.get(0).url() + "', '127.0.0.1:"
                + masters.get(1).port() + "']}";
    }

    @Override
    public void close() {
        masters.forEach(RedisServer::close);
    }
}
