package dev.weir.hazelcast.instance;

import com.hazelcast.config.Config;
import com.hazelcast.config.InterfacesConfig;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.internal.config.AliasedDiscoveryConfigUtils;
import com.hazelcast.internal.util.AddressUtil;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the settings into the configuration of an embedded member. */
final class MemberSettings {
    private static final String LOOPBACK = "127.0.0.1";

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("hazelcast.phone.home.enabled", "false"),
            Map.entry("hazelcast.socket.bind.any", "false"),
            Map.entry("hazelcast.shutdownhook.enabled", "false"),
            Map.entry("hazelcast.health.monitoring.level", "OFF"),
            Map.entry("hazelcast.event.thread.count", "1"),
            // Joining, dropping a silent member and healing a split take seconds, where Hazelcast's values take
            // minutes.
            Map.entry("hazelcast.socket.connect.timeout.seconds", "2"),
            Map.entry("hazelcast.wait.seconds.before.join", "0"),
            Map.entry("hazelcast.max.join.seconds", "30"),
            Map.entry("hazelcast.heartbeat.interval.seconds", "1"),
            Map.entry("hazelcast.max.no.heartbeat.seconds", "10"),
            Map.entry("hazelcast.merge.first.run.delay.seconds", "5"),
            Map.entry("hazelcast.merge.next.run.delay.seconds", "5"),
            Map.entry("hazelcast.graceful.shutdown.max.wait", "20"),
            Map.entry("hazelcast.operation.call.timeout.millis", "10000"),
            Map.entry("hazelcast.invocation.retry.pause.millis", "100"));

    private MemberSettings() {}

    static Config read(Block settings, Setting embedded) {
        Optional<Block> listen = Optional.of(embedded).filter(Setting::isBlock).map(e -> e.block("interface", "port"));
        Optional<HazelcastFile> file = HazelcastFile.of(settings);
        Config config = file.map(HazelcastFile::member).orElseGet(() -> listed(settings));
        if (config.getAdvancedNetworkConfig().isEnabled()) {
            throw embedded.error("advanced-network isn't supported here; use network in the Hazelcast file");
        }
        if (file.filter(HazelcastFile::setsAutoDetection).isEmpty()) {
            config.getNetworkConfig().getJoin().getAutoDetectionConfig().setEnabled(false);
        }
        DEFAULTS.forEach(config.getProperties()::putIfAbsent);
        // Named too, since a system property of this name, meant for another member, would win over the general one.
        config.getProperties()
                .putIfAbsent("hazelcast.socket.server.bind.any", config.getProperty("hazelcast.socket.bind.any"));
        config.setClassLoader(MemberSettings.class.getClassLoader());
        listen.flatMap(block -> block.get("port"))
                .ifPresent(port -> config.getNetworkConfig().setPort((int) port.number(1, 65_535)));
        chooseInterface(config, listen.flatMap(block -> block.get("interface")), embedded);
        return config;
    }

    private static Config listed(Block settings) {
        Config config = new Config();
        config.setClusterName(settings.get("cluster").map(Setting::text).orElse("weir"));
        config.getMetricsConfig().setEnabled(false);
        config.getSerializationConfig().setJavaSerializationFilterConfig(new JavaSerializationFilterConfig());
        JoinConfig join = config.getNetworkConfig().setPortAutoIncrement(false).getJoin();
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(true).setConnectionTimeoutSeconds(2).setMembers(Addresses.members(settings));
        return config;
    }

    private static void chooseInterface(Config config, Optional<Setting> given, Setting embedded) {
        InterfacesConfig interfaces = config.getNetworkConfig().getInterfaces();
        if (given.isPresent() || !interfaces.isEnabled()) {
            String address = given.map(setting -> setting.as(MemberSettings::checkInterface))
                    .orElse(LOOPBACK);
            interfaces.setEnabled(true).setInterfaces(List.of(address));
        }
        // Each server would quietly become a cluster of its own, with the whole of every limit.
        if (interfaces.getInterfaces().stream().allMatch(Addresses::isLoopback)
                && looksBeyondThisMachine(config.getNetworkConfig().getJoin())) {
            throw embedded.error("members on other machines can't reach one that listens on loopback; "
                    + "name this server's address, as in embedded: {interface: 10.0.0.5} or {interface: \"10.0.0.*\"}");
        }
    }

    private static String checkInterface(String text) {
        if (!AddressUtil.isIpAddress(text) || text.equals("0.0.0.0") || text.equals("::")) {
            throw new IllegalArgumentException(
                    "expected one of this server's addresses, or a pattern such as 10.0.0.*, not '" + text + "'");
        }
        return text;
    }

    private static boolean looksBeyondThisMachine(JoinConfig join) {
        return join.getMulticastConfig().isEnabled()
                || join.isAutoDetectionEnabled()
                || join.getDiscoveryConfig().isEnabled()
                || !AliasedDiscoveryConfigUtils.createDiscoveryStrategyConfigs(join)
                        .isEmpty()
                || (join.getTcpIpConfig().isEnabled()
                        && !join.getTcpIpConfig().getMembers().stream().allMatch(Addresses::isLoopback));
    }
}
