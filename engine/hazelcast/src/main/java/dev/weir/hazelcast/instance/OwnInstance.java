package dev.weir.hazelcast.instance;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.ListenerConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleListener;
import com.hazelcast.spi.properties.ClusterProperty;
import dev.weir.log.Log;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The client or embedded member that the settings describe. */
public final class OwnInstance implements AutoCloseable {
    /** Hazelcast puts it in the name of each of the instance's threads. */
    private final String name = "weir-" + UUID.randomUUID().toString().substring(0, 8);

    private final Block settings;
    private final Log log;
    private final LogBridge logs;
    private final Supplier<HazelcastInstance> starter;
    private @Nullable FirstContact contact;
    private String cluster = "";
    private @Nullable HazelcastInstance instance;
    private boolean closed;

    /** Whether a member's latest start got past its configuration and its port, so that only joining was left. */
    private volatile boolean bound;

    /** Reads the settings, and starts nothing yet. */
    public OwnInstance(Block settings, Log log) {
        this.settings = settings;
        this.log = log;
        logs = new LogBridge(log);
        Optional<Setting> embedded = settings.get("embedded").filter(setting -> setting.isBlock() || setting.flag());
        // Even a configuration makes loggers, of a kind that a system property may have chosen for the application.
        starter = logs.during(() -> embedded.isPresent() ? member(embedded.get()) : client());
    }

    private Supplier<HazelcastInstance> client() {
        ClientConfig config = ClientSettings.read(settings).setInstanceName(name);
        config.setProperty(ClusterProperty.LOGGING_TYPE.getName(), LogBridge.TYPE);
        cluster = config.getClusterName();
        contact = new FirstContact();
        config.addListenerConfig(new ListenerConfig(contact));
        return () -> HazelcastClient.newHazelcastClient(config);
    }

    private Supplier<HazelcastInstance> member(Setting embedded) {
        Config config = MemberSettings.read(settings, embedded).setInstanceName(name);
        config.setProperty(ClusterProperty.LOGGING_TYPE.getName(), LogBridge.TYPE);
        LifecycleListener starting = event -> bound = true;
        config.addListenerConfig(new ListenerConfig(starting));
        return () -> Hazelcast.newHazelcastInstance(config);
    }

    /**
     * Starts the instance if need be, again if it has shut down, and returns it once it has reached its cluster.
     *
     * @throws IllegalStateException if it hasn't yet
     */
    public HazelcastInstance connect() throws InterruptedException {
        HazelcastInstance started = start();
        if (contact != null) {
            contact.await(started, settings, cluster);
        }
        return started;
    }

    private synchronized HazelcastInstance start() {
        if (closed) {
            throw new IllegalStateException("the store is closed");
        }
        if (instance != null && !instance.getLifecycleService().isRunning()) {
            log.write(Level.WARNING, "Weir's Hazelcast instance has shut down, and is being started again.");
            // Frees its name, which one that ran out of memory keeps.
            instance.getLifecycleService().terminate();
            instance = null;
        }
        if (instance == null) {
            bound = false;
            try {
                instance = logs.during(starter);
            } catch (RuntimeException e) {
                if (bound) {
                    throw new IllegalStateException("the embedded member can't join its cluster: " + e.getMessage(), e);
                }
                throw settings.error("Hazelcast can't start: " + e.getMessage());
            }
        }
        return instance;
    }

    /** A member first hands its entries to the others. */
    @Override
    public synchronized void close() {
        closed = true;
        if (instance != null) {
            instance.shutdown();
        }
        try {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().contains(name)) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        logs.detach();
    }
}
