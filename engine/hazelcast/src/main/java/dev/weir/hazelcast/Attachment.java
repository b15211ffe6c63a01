package dev.weir.hazelcast;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent.LifecycleState;
import java.util.UUID;
import java.util.concurrent.Executor;

/** What a session holds of one instance, whose cluster has been set up. */
final class Attachment implements AutoCloseable {
    final HazelcastInstance instance;
    final Invoker invoker;
    private final UUID listener;

    Attachment(HazelcastInstance instance, Executor worker, Runnable onDisconnect) {
        this.instance = instance;
        invoker = Invoker.of(instance.getMap(ClusterSetup.MAP), worker);
        listener = instance.getLifecycleService().addLifecycleListener(event -> {
            if (event.getState() == LifecycleState.CLIENT_DISCONNECTED) {
                onDisconnect.run();
            }
        });
    }

    boolean isRunning() {
        return instance.getLifecycleService().isRunning();
    }

    @Override
    public void close() {
        if (isRunning()) {
            instance.getLifecycleService().removeLifecycleListener(listener);
        }
    }
}
