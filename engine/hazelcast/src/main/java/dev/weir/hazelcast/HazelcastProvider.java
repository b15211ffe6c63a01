package dev.weir.hazelcast;

import com.hazelcast.core.HazelcastInstance;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.BackendProvider;

/** Provides {@code store: {hazelcast: ...}}. */
public final class HazelcastProvider implements BackendProvider {

    @Override
    public String name() {
        return "hazelcast";
    }

    @Override
    public boolean accepts(Object client) {
        return client instanceof HazelcastInstance;
    }

    @Override
    public Backend open(BackendContext context) {
        return new HazelcastBackend(context);
    }
}
