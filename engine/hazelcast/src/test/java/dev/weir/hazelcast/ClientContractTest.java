package dev.weir.hazelcast;

import dev.weir.store.SharedStoreContract;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BoardContract;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

class ClientContractTest extends SharedStoreContract {
    private static TestCluster cluster;

    @BeforeAll
    static void start() {
        cluster = new TestCluster(2);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Override
    protected String store() {
        return cluster.ports().client("30s");
    }

    @Nested
    class BoardsTest extends BoardContract {
        @Override
        protected Backend open(String namespace) {
            return connect(
                    new HazelcastProvider(),
                    "{members: %s, cluster: %s}"
                            .formatted(
                                    cluster.ports().members(), cluster.ports().cluster()),
                    Optional.empty(),
                    namespace);
        }
    }
}
