package dev.weir.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.hazelcast.Ports;
import dev.weir.hazelcast.TestCluster;
import dev.weir.redis.RedisCluster;
import dev.weir.redis.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged bundle in {@link Application}. */
class BundleIT {
    private static final String STORE_LIBRARIES = "(weir-)?(hazelcast|redis).*|(netty|slf4j).*";

    @TempDir
    Path folder;

    @Test
    void showsAScannerNothingOfTheLibraries() throws IOException {
        Path jar = classPath()
                .filter(path -> path.getFileName().toString().startsWith("weir-bundle"))
                .findFirst()
                .orElseThrow();
        assertThat(entries(jar))
                .allMatch(
                        name -> name.matches(
                                "dev/weir/bundle/[^/]+(\\.class|\\.zip)|weir-licenses/.*|META-INF/(MANIFEST.MF|maven/.*|services/dev.weir.*)"));
    }

    @Test
    void bothStoresWorkBesideAnApplicationsOwnLibraries() throws Exception {
        try (RedisServer redis = RedisServer.start();
                RedisServer sentinel = RedisServer.sentinel("sentinel monitor main 127.0.0.1 " + redis.port() + " 1");
                RedisCluster redisCluster = new RedisCluster();
                TestCluster hazelcast = new TestCluster(1)) {
            Ports own = Ports.free(1);
            Path file = Files.writeString(
                    folder.resolve("member.yaml"), own.memberFile(own.all().get(0)));
            String log = run(
                    redis.url(),
                    "{redis: '" + redis.url() + "', timeout: 30s}",
                    "{redis: {sentinel: {master: main, nodes: '" + sentinel.url() + "'}}, timeout: 30s}",
                    "{redis: " + redisCluster.settings() + ", timeout: 30s}",
                    hazelcast.ports().client("30s"),
                    Ports.free(1).embedded(0, "30s"),
                    "{hazelcast: {embedded: true, file: '" + file + "'}, timeout: 30s}");
            assertThat(redis.keys("weir:*key=*")).hasSize(2);
            assertThat(hazelcast.member(0).getMap("weir-v1").keySet())
                    .anyMatch(key -> key.toString().startsWith("|counters:"));
            assertThat(redis.keys("weir:*purges*")).isNotEmpty();
            assertThat(log).contains("DEBUG Redisson: ", "DEBUG Hazelcast: ", "[5.7.0]");
        }
    }

    /** Returns Weir's log. */
    private String run(String... arguments) throws Exception {
        Path resources = Files.createDirectory(folder.resolve("resources"));
        Files.writeString(resources.resolve("hazelcast.xml"), applicationsHazelcastFile());
        List<String> classPath = new ArrayList<>(List.of(resources.toString(), "target/application/*"));
        classPath()
                .filter(path -> !path.getFileName().toString().matches(STORE_LIBRARIES))
                .forEach(path -> classPath.add(path.toString()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-Dhazelcast.logging.type=slf4j",
                "-Dorg.slf4j.simpleLogger.log.com.hazelcast=error",
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("temporary")),
                "-cp",
                String.join(File.pathSeparator, classPath),
                Application.class.getName()));
        command.addAll(List.of(arguments));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        Process process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue())
                .as(Files.readString(err) + Files.readString(out))
                .isZero();
        assertThat(Files.readString(err).strip()).endsWith("Weir starts");
        return Files.readString(out);
    }

    private static String applicationsHazelcastFile() {
        return """
                <hazelcast xmlns="http://www.hazelcast.com/schema/config">
                  <cluster-name>application</cluster-name>
                  <properties>
                    <property name="hazelcast.phone.home.enabled">false</property>
                    <property name="hazelcast.socket.bind.any">false</property>
                  </properties>
                  <network>
                    <port auto-increment="false">%d</port>
                    <interfaces enabled="true"><interface>127.0.0.1</interface></interfaces>
                    <join><auto-detection enabled="false"/><multicast enabled="false"/></join>
                  </network>
                </hazelcast>
                """.formatted(Ports.free(1).all().get(0));
    }

    private static Stream<Path> classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of);
    }

    private static List<String> entries(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }
}
