package dev.weir.hazelcast;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import dev.weir.hazelcast.instance.OwnInstance;
import dev.weir.setting.Yaml;
import dev.weir.store.SharedStoreContract;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BoardContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Two embedded members are started once, since each takes seconds, and handed to every test's nodes. */
class EmbeddedContractTest extends SharedStoreContract {
    private static final List<OwnInstance> owners = new ArrayList<>();
    private static final List<HazelcastInstance> members = new ArrayList<>();

    @BeforeAll
    static void start() throws InterruptedException {
        Ports ports = Ports.free(2);
        for (int i = 0; i < 2; i++) {
            owners.add(new OwnInstance(
                    Yaml.parse("rules", ports.embeddedSettings(i), name -> null)
                            .block("members", "cluster", "embedded"),
                    (level, line) -> {}));
            members.add(owners.get(i).connect());
        }
        TestCluster.awaitFormed(members);
    }

    @AfterAll
    static void stop() {
        owners.forEach(OwnInstance::close);
    }

    @Override
    protected String store() {
        return "{timeout: 30s}";
    }

    @Override
    protected Optional<Object> client(int node) {
        return Optional.of(members.get(node % 2));
    }

    @Test
    void leavesAnInstanceThatWasHandedInRunning() {
        node("a: {limit: 1/day}").close();
        assertThat(members.get(0).getLifecycleService().isRunning()).isTrue();
    }

    @Nested
    class BoardsTest extends BoardContract {
        @Override
        protected Backend open(String namespace) {
            return connect(new HazelcastProvider(), "{}", Optional.of(members.get(0)), namespace);
        }
    }
}
