package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, with both stores in it. */
class JarIT {
    @TempDir
    Path folder;

    private Run weir(String rules, String stdin, String command, String... args) throws Exception {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-jar",
                "target/weir.jar",
                command,
                Files.writeString(folder.resolve("weir.yaml"), rules + "\nrules: {a: {limit: 1/min}}")
                        .toString()));
        line.addAll(List.of(args));
        Path err = folder.resolve("err");
        Process process = new ProcessBuilder(line)
                .redirectInput(Files.writeString(folder.resolve("in"), stdin).toFile())
                .redirectError(err.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(err));
    }

    @Test
    void neverConnectsToAStore() throws Exception {
        try (ServerSocketChannel store = ServerSocketChannel.open()) {
            store.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            String stores = "store: redis://127.0.0.1:PORT\ncache-store: {hazelcast: {members: ['127.0.0.1:PORT']}}"
                    .replace("PORT", Integer.toString(store.socket().getLocalPort()));
            String log = "192.0.2.1 - - [04/Jan/2027:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5\n".repeat(3);

            assertThat(weir(stores, "", "check", "--json").at("valid")).isEqualTo(true);
            assertThat(weir(stores, "", "explain", "GET", "/").code()).isZero();
            Run replay = weir(stores, log, "replay", "-", "--json");
            assertThat(replay.at("refused")).isEqualTo(2);
            assertThat(replay.err()).isEmpty();
            assertThat(store.accept()).isNull();
        }
    }

    @Test
    void checksTheStoresOwnSettings() throws Exception {
        Run redis = weir("store: {redis: {url: 'redis://:hunter2@127.0.0.1:1', databse: 1}}", "", "check");
        assertThat(redis.code()).isEqualTo(3);
        assertThat(redis.out()).contains("did you mean 'database'?").doesNotContain("hunter2");
        assertThat(weir("cache-store: {hazelcast: {membres: a}}", "", "check").out())
                .contains("did you mean 'members'?");
    }
}
