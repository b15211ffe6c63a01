package dev.weir.bundle;

import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.BackendProvider;

/** Stands for a store whose classes aren't touched unless a rules file chooses it. */
public abstract class NestedProvider implements BackendProvider {
    private final String name;

    NestedProvider(String name) {
        this.name = name;
    }

    @Override
    public final String name() {
        return name;
    }

    /** An application's client is of the application's classes, which a nested store can't see. */
    @Override
    public final boolean accepts(Object client) {
        return false;
    }

    @Override
    public final Backend open(BackendContext context) {
        return NestedBackend.open(StoreLoader.unpack(name, context.store().log()), context);
    }

    public static final class Redis extends NestedProvider {
        public Redis() {
            super("redis");
        }
    }

    public static final class Hazelcast extends NestedProvider {
        public Hazelcast() {
            super("hazelcast");
        }
    }
}
