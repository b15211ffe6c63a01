package dev.weir.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import dev.weir.store.Node;
import dev.weir.store.SharedStoreContract;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BoardContract;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ClusterContractTest extends SharedStoreContract {
    @AutoClose
    private static RedisCluster cluster;

    @AutoClose
    private static final Closer CLOSER = new Closer();

    @BeforeAll
    static void start() {
        cluster = new RedisCluster();
    }

    @Override
    protected void close(Node node) {
        CLOSER.add(node);
    }

    @Override
    protected String store() {
        return "{redis: " + cluster.settings() + ", timeout: 30s}";
    }

    @Test
    void spreadsKeysOverTheMasters() {
        Node node = node("a: {limit: 1/day}");
        for (int i = 0; i < 300; i++) {
            node.admits("a", "user" + i);
        }
        assertThat(cluster.masters())
                .allSatisfy(master -> assertThat(master.keys("weir:1:" + namespace + ":limiter/a:*"))
                        .hasSizeBetween(70, 130));
    }

    @Test
    void aPlainUrlToAClusterStopsStartUp() {
        for (RedisServer master : cluster.masters()) {
            assertThatThrownBy(() -> Weir.parse("store: " + master.url() + "\nlimiters: {a: {limit: 1/s}}"))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContaining("part of a cluster");
        }
    }

    @Nested
    class BoardsTest extends BoardContract {
        @Override
        protected Backend open(String namespace) {
            return connect(new RedisProvider(), cluster.settings(), Optional.empty(), namespace);
        }
    }
}
