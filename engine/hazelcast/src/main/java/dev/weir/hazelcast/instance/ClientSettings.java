package dev.weir.hazelcast.instance;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.client.config.ClientConnectionStrategyConfig.ReconnectMode;
import dev.weir.setting.Block;
import java.util.Map;
import java.util.Optional;

/** Turns the settings into the configuration of a client. */
final class ClientSettings {
    /** A silent member is dropped in seconds, where Hazelcast's own values take minutes. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "hazelcast.client.heartbeat.interval", "1000",
            "hazelcast.client.heartbeat.timeout", "10000",
            "hazelcast.client.invocation.timeout.seconds", "5",
            "hazelcast.client.invocation.retry.pause.millis", "100",
            "hazelcast.client.event.thread.count", "1");

    private ClientSettings() {}

    static ClientConfig read(Block settings) {
        Optional<HazelcastFile> file = HazelcastFile.of(settings);
        ClientConfig config = file.map(HazelcastFile::client).orElseGet(() -> listed(settings));
        if (file.filter(HazelcastFile::setsAutoDetection).isEmpty()) {
            config.getNetworkConfig().getAutoDetectionConfig().setEnabled(false);
        }
        DEFAULTS.forEach(config.getProperties()::putIfAbsent);
        config.setClassLoader(ClientSettings.class.getClassLoader());
        // A backup that the client has yet to connect to can't acknowledge to it, which stalls each call for 5 s.
        config.setBackupAckToClientEnabled(false);
        // Whatever the file says, no call may block while the cluster is away, and the client never gives it up.
        config.getConnectionStrategyConfig()
                .setAsyncStart(true)
                .setReconnectMode(ReconnectMode.ASYNC)
                .getConnectionRetryConfig()
                .setClusterConnectTimeoutMillis(-1)
                .setInitialBackoffMillis(100)
                .setMultiplier(1.5)
                .setMaxBackoffMillis(1000);
        return config;
    }

    private static ClientConfig listed(Block settings) {
        ClientConfig config = new ClientConfig();
        settings.get("cluster").ifPresent(name -> config.setClusterName(name.text()));
        config.getNetworkConfig().setAddresses(Addresses.members(settings)).setConnectionTimeout(2000);
        config.getMetricsConfig().setEnabled(false);
        return config;
    }
}
