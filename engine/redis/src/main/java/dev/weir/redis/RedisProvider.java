package dev.weir.redis;

import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.BackendProvider;
import org.redisson.api.RedissonClient;

/** Provides {@code store: redis://…} and {@code store: {redis: …}}. */
public final class RedisProvider implements BackendProvider {
    @Override
    public String name() {
        return "redis";
    }

    @Override
    public boolean accepts(Object client) {
        return client instanceof RedissonClient;
    }

    @Override
    public Backend open(BackendContext context) {
        return new RedisBackend(context);
    }
}
