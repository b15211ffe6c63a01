package dev.weir.hazelcast.instance;

import static com.hazelcast.spi.properties.ClusterProperty.PHONE_HOME_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.SHUTDOWNHOOK_ENABLED;
import static com.hazelcast.spi.properties.ClusterProperty.SOCKET_CLIENT_BIND_ANY;
import static com.hazelcast.spi.properties.ClusterProperty.SOCKET_SERVER_BIND_ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.spi.properties.HazelcastProperties;
import dev.weir.hazelcast.Ports;
import dev.weir.setting.Block;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only inspects configurations. Nothing is started from them. */
class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void aClientTriesOnlyItsMembers() {
        ClientConfig config = client("members: [a.example, 'b.example:6000', '[fd00::5]:5702']");
        assertThat(config.getNetworkConfig().getAddresses())
                .containsExactly("a.example:5701", "b.example:6000", "[fd00::5]:5702");
        assertThat(config.getNetworkConfig().getAutoDetectionConfig().isEnabled())
                .isFalse();
        assertThat(config.getNetworkConfig().isRedoOperation()).isFalse();
    }

    @Test
    void aMemberKeepsToLoopback() {
        Config config = member("embedded: true, members: localhost");
        assertKeepsToItself(config, "127.0.0.1");
        assertThat(config.getNetworkConfig().getJoin().getTcpIpConfig().getMembers())
                .containsExactly("localhost:5701");
        assertThat(config.getNetworkConfig().isPortAutoIncrement()).isFalse();
    }

    @Test
    void aMemberListensWhereItIsTold() {
        Config config = member("embedded: {interface: '192.0.2.*', port: 6000}, members: ['192.0.2.1:6000']");
        assertKeepsToItself(config, "192.0.2.*");
        assertThat(config.getNetworkConfig().getPort()).isEqualTo(6000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hazelcast: {cluster-name: mine} # auto-detection: {enabled: true}",
                "<hazelcast xmlns='http://www.hazelcast.com/schema/config'><cluster-name>mine</cluster-name>"
                        + "<!-- <auto-detection enabled='true'/> --></hazelcast>"
            })
    void aMembersFileTurnsNothingOnBySayingNothing(String text) throws IOException {
        Config config = member("embedded: true, " + file(text));
        assertThat(config.getClusterName()).isEqualTo("mine");
        assertKeepsToItself(config, "127.0.0.1");
    }

    @Test
    void aMembersFileMayTurnThingsOn() throws IOException {
        Config config = member("embedded: true, " + file("""
                hazelcast:
                  properties: {hazelcast.phone.home.enabled: true, hazelcast.socket.bind.any: true}
                  network:
                    interfaces: {enabled: true, interfaces: [192.0.2.1]}
                    join: {auto-detection: {enabled: true}, multicast: {enabled: true}}
                """));
        JoinConfig join = config.getNetworkConfig().getJoin();
        assertThat(join.getAutoDetectionConfig().isEnabled()).isTrue();
        assertThat(join.getMulticastConfig().isEnabled()).isTrue();
        assertThat(new HazelcastProperties(config).getBoolean(PHONE_HOME_ENABLED))
                .isTrue();
        assertThat(new HazelcastProperties(config).getBoolean(SOCKET_SERVER_BIND_ANY))
                .isTrue();
        assertThat(config.getNetworkConfig().getInterfaces().getInterfaces()).containsExactly("192.0.2.1");
    }

    @Test
    void theTestsOwnMembersKeepToLoopbackToo() {
        Config config = Config.loadFromString(Ports.free(1).memberFile(6000));
        assertKeepsToItself(config, "127.0.0.1");
    }

    @Test
    void aClientsFileDecidesOnAutoDetectionOnlyIfItSaysSo() throws IOException {
        ClientConfig silent = client(file("hazelcast-client: {cluster-name: mine}"));
        ClientConfig on = client(file("hazelcast-client: {network: {auto-detection: {enabled: true}}}"));
        assertThat(silent.getClusterName()).isEqualTo("mine");
        assertThat(silent.getNetworkConfig().getAutoDetectionConfig().isEnabled())
                .isFalse();
        assertThat(silent.getConnectionStrategyConfig().isAsyncStart()).isTrue();
        assertThat(on.getNetworkConfig().getAutoDetectionConfig().isEnabled()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cluster: a                                                  | 'members' is missing
            members: []                                                 | the list is empty
            members: ['http://a:5701']                                  | expected host:port
            members: ['a:70000']                                        | a port is from 1 to 65535
            members: [a], file: a.xml                                   | this belongs in the Hazelcast file
            file: missing.xml                                           | missing.xml: NoSuchFileException
            members: [192.0.2.1], embedded: true                        | can't reach one that listens on loopback
            members: [192.0.2.1], embedded: {interface: eth0}           | one of this server's addresses
            members: [192.0.2.1], embedded: {interface: 0.0.0.0}        | one of this server's addresses
            members: [localhost], embedded: {prot: 1}                   | unknown setting
            members: [localhost], embedded: maybe                       | expected true or false
            """)
    void refusesWhatCannotWork(String settings, String cause) {
        assertRefused(settings, cause);
    }

    @Test
    void refusesAFileThatCannotWork() throws IOException {
        assertRefused(file("hazelcast: {cluster-name: a}"), "needs 'embedded: true'");
        assertRefused("embedded: true, " + file("hazelcast-client: {cluster-name: a}"), "a client's file");
        assertRefused("embedded: true, " + file("<hazelcast"), "not a valid file for a Hazelcast member");
        assertRefused("embedded: true, " + file("hazelcast: [a"), "not a valid file for a Hazelcast member");
        assertRefused(
                "embedded: true, " + file("hazelcast: {network: {join: {multicast: {enabled: true}}}}"),
                "listens on loopback");
    }

    private static void assertRefused(String settings, String cause) {
        assertThatThrownBy(() -> new OwnInstance(block(settings), (level, line) -> {}))
                .isInstanceOf(RulesException.class)
                .hasMessageStartingWith("rules:1: ")
                .hasMessageContaining(cause);
    }

    private static void assertKeepsToItself(Config config, String address) {
        HazelcastProperties properties = new HazelcastProperties(config);
        assertThat(properties.getBoolean(PHONE_HOME_ENABLED)).isFalse();
        assertThat(properties.getBoolean(SOCKET_SERVER_BIND_ANY)).isFalse();
        assertThat(properties.getBoolean(SOCKET_CLIENT_BIND_ANY)).isFalse();
        assertThat(properties.getBoolean(SHUTDOWNHOOK_ENABLED)).isFalse();
        JoinConfig join = config.getNetworkConfig().getJoin();
        assertThat(join.getMulticastConfig().isEnabled()).isFalse();
        assertThat(join.getAutoDetectionConfig().isEnabled()).isFalse();
        assertThat(config.getNetworkConfig().getInterfaces().isEnabled()).isTrue();
        assertThat(config.getNetworkConfig().getInterfaces().getInterfaces()).containsExactly(address);
    }

    private String file(String text) throws IOException {
        return "file: '" + Files.writeString(Files.createTempFile(folder, "hazelcast", ""), text) + "'";
    }

    private static ClientConfig client(String settings) {
        return ClientSettings.read(block(settings));
    }

    private static Config member(String settings) {
        Block block = block(settings);
        return MemberSettings.read(block, block.require("embedded"));
    }

    private static Block block(String settings) {
        return Yaml.parse("rules", "{" + settings + "}", name -> null).block("members", "cluster", "embedded", "file");
    }
}
