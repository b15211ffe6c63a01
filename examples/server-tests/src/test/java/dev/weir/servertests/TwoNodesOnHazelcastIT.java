package dev.weir.servertests;

import dev.weir.servertests.harness.Server;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;

/** Each server has a member inside it, so killing a node also takes a member away. The cache is their client. */
class TwoNodesOnHazelcastIT extends TwoNodes {
    private List<Integer> ports;

    @BeforeAll
    void startAll() throws Exception {
        ports = List.of(Server.freePort(), Server.freePort());
        start();
    }

    private String members() {
        return "members: ['127.0.0.1:%d', '127.0.0.1:%d']".formatted(ports.get(0), ports.get(1));
    }

    @Override
    String store(int node) {
        return "hazelcast: {embedded: {port: %d}, %s}".formatted(ports.get(node), members());
    }

    @Override
    String cacheStore(int node) {
        return "hazelcast: {cluster: weir, " + members() + "}";
    }
}
