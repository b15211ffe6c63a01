package dev.weir.hazelcast;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.map.IMap;
import dev.weir.cache.Origin;
import dev.weir.cache.SharedCacheContract;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CacheTest extends SharedCacheContract {
    @AutoClose
    private static TestCluster cluster;

    @BeforeAll
    static void start() {
        cluster = new TestCluster(2);
    }

    @Override
    protected String store(String timeout) {
        return cluster.ports().client(timeout);
    }

    @Test
    void everyEntryExpiresAndNoneShowsAUrl() {
        Origin node = node();
        node.serve(get("/orders?token=hunter2"), ok("old"));
        assertThat(has(node(), "/orders?token=hunter2")).isTrue();
        IMap<String, Object> map = cluster.member(0).getMap(ClusterSetup.MAP);
        assertThat(map.keySet())
                .filteredOn(key -> key.startsWith(namespace))
                .hasSize(2)
                .allMatch(key -> key.matches(namespace + "\\|cache:1:(purges|\\dof8)"))
                .allSatisfy(key -> assertThat(map.getEntryView(key).getTtl()).isBetween(1L, 4_300_000L));
        // Reading it through the map makes a copy, as a migration does.
        map.keySet().stream()
                .filter(key -> key.startsWith(namespace) && key.endsWith("of8"))
                .forEach(key -> map.set(key, map.get(key)));
        assertThat(body(node(), "/orders?token=hunter2")).isEqualTo("old");
    }

    @Test
    void aRestartedClusterCostsOnlySharing() {
        AtomicReference<TestCluster> own = new AtomicReference<>(new TestCluster(1));
        Ports ports = own.get().ports();
        try {
            assertAnOutageCostsOnlySharing(
                    ports.client("2s"), () -> own.get().close(), () -> own.set(new TestCluster(ports)));
            closeNodes();
        } finally {
            own.get().close();
        }
    }
}
