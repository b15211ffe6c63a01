package dev.weir.store.shared;

import dev.weir.config.RulesFile;
import dev.weir.store.SharedStoreContract;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import java.time.Duration;
import org.junit.jupiter.api.Nested;

class SimulatedContractTest extends SharedStoreContract {
    private final SimulatedServer server = new SimulatedServer();

    @Override
    protected String store() {
        return "simulated";
    }

    @Override
    protected Store open(RulesFile file, StoreContext context) {
        return server.connect(context, Duration.ofSeconds(30));
    }

    @Nested
    class BoardsTest extends BoardContract {
        @Override
        protected Backend open(String namespace) {
            return server.backend(namespace);
        }
    }
}
