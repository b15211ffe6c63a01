package dev.weir.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.setting.RulesException;
import dev.weir.store.Claim;
import dev.weir.store.Eventually;
import dev.weir.store.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passwords, ACL users and TLS. */
class AccessTest {
    private static final String LIMITERS = ", timeout: 30s}\nlimiters: {a: {limit: 100/day, algorithm: sliding-log}}";

    /** The permissions that docs/redis.md lists for counters. */
    static final String NEEDED = "~weir:* +eval +evalsha +script|load +ping +time +mget +getrange +setrange +set +del"
            + " +pexpireat +zadd +zcard +zremrangebyscore"
            + " +zrange +hget +hset +hdel";

    @TempDir
    private static Path files;

    @AutoClose
    private static RedisServer redis;

    @AutoClose
    private static final Closer CLOSER = new Closer();

    @BeforeAll
    static void start() throws Exception {
        RedisServer.requireInstalled();
        openssl("req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=test"
                + " -addext subjectAltName=IP:127.0.0.1");
        openssl("pkcs12 -export -in cert.pem -inkey key.pem -out client.p12 -passout pass:storeword");
        redis = RedisServer.start(
                "tls-port $PORT2",
                "tls-cert-file " + files.resolve("cert.pem"),
                "tls-key-file " + files.resolve("key.pem"),
                "tls-ca-cert-file " + files.resolve("cert.pem"),
                "user weir on >s3cr@t:/+% " + NEEDED,
                "user elsewhere on >hunter2 ~other:* +@all",
                "user scant on >hunter2 " + NEEDED.replace(" +setrange", ""));
    }

    private static void openssl(String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("openssl"));
        command.addAll(List.of(arguments.split(" ")));
        Process process = new ProcessBuilder(command)
                .directory(files.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void anAclUserNeedsOnlyTheListedPermissions() {
        Node node = assertWorks("{url: '" + redis.url() + "', username: weir, password: 's3cr@t:/+%'}");
        assertThat(node.log()).anyMatch(line -> line.contains("doesn't tell its maxmemory-policy"));
    }

    @Test
    void anAclUserOfAClusterNeedsOnlyTheListedPermissions() {
        try (RedisCluster cluster = new RedisCluster()) {
            String user = "ACL SETUSER weir on >hunter2 " + NEEDED + " +cluster|nodes +asking";
            cluster.masters().forEach(master -> master.command((Object[]) user.split(" ")));
            assertWorks("{cluster: '" + cluster.masters().get(0).url() + "', username: weir, password: hunter2}");
        }
    }

    @Test
    void takesCredentialsFromTheUrl() {
        assertWorks("'redis://weir:s3cr@t:/+%25@127.0.0.1:" + redis.port() + "'");
    }

    @Test
    void aWrongPasswordStopsStartUp() {
        assertStops("'redis://weir:hunter2@127.0.0.1:" + redis.port() + "'", "refuses the credentials");
    }

    @Test
    void aMissingPasswordStopsStartUp() {
        try (RedisServer locked = RedisServer.start("requirepass hunter2")) {
            assertStops("'" + locked.url() + "'", "refuses the credentials");
            assertWorks("'redis://:hunter2@127.0.0.1:" + locked.port() + "'");
        }
    }

    @Test
    void aWrongPasswordForAClusterStopsStartUp() {
        try (RedisServer locked = RedisServer.start("cluster-enabled yes", "requirepass other")) {
            assertStops("{cluster: ['" + locked.url() + "'], password: hunter2}", "refuses the credentials");
        }
    }

    @Test
    void aWrongPasswordBehindSentinelStopsStartUp() {
        try (RedisServer locked = RedisServer.start("requirepass other");
                RedisServer sentinel = RedisServer.sentinel(
                        "requirepass watchword",
                        "sentinel monitor main 127.0.0.1 " + locked.port() + " 1",
                        "sentinel auth-pass main other")) {
            String settings = "{sentinel: {master: %s, nodes: '" + sentinel.url() + "', password: %s}, password: %s}";
            assertStops(settings.formatted("main", "hunter2", "other"), "refuses the credentials");
            assertStops(settings.formatted("main", "watchword", "hunter2"), "refuses the credentials");
            assertStops(settings.formatted("mian", "watchword", "other"), "no master of that name");
            assertWorks(settings.formatted("main", "watchword", "other"));
        }
    }

    @Test
    void aMissingPermissionStopsStartUp() {
        assertStops("'redis://elsewhere:hunter2@127.0.0.1:" + redis.port() + "'", "lacks a permission");
        assertStops("'redis://scant:hunter2@127.0.0.1:" + redis.port() + "'", "lacks a permission");
    }

    @Test
    void aWrongPasswordThatShowsLaterIsLoggedOnce() {
        try (RedisServer locked = RedisServer.start("requirepass other")) {
            locked.kill();
            Node node = Node.open("store: {redis: 'redis://:hunter2@127.0.0.1:" + locked.port() + "'" + LIMITERS);
            locked.restart();
            Eventually.eventually("it is logged", () -> node.log().size() == 2);
            assertThat(node.log().get(1)).startsWith("ERROR").contains("refuses the credentials");
            assertThat(node.log()).noneMatch(line -> line.contains("hunter2"));
            assertThat(node.admits("a", "ann")).isTrue();
            CLOSER.add(node);
        }
    }

    @Test
    void connectsByMutualTls() {
        assertWorks("{url: 'rediss://127.0.0.1:%d', tls: {ca: '%s', keystore: '%s', keystore-password: storeword}}"
                .formatted(redis.secondPort(), files.resolve("cert.pem"), files.resolve("client.p12")));
    }

    @Test
    void anUntrustedCertificateStopsStartUp() {
        assertStops("'rediss://127.0.0.1:" + redis.secondPort() + "'", "not trusted");
    }

    @Test
    void aCertificateForAnotherHostStopsStartUp() {
        assertStops(
                "{url: 'rediss://localhost:%d', tls: {ca: '%s'}}"
                        .formatted(redis.secondPort(), files.resolve("cert.pem")),
                "not trusted");
    }

    @Test
    void aMissingClientCertificateIsNamedAsALikelyCause() {
        Node node = Node.open("store: {redis: {url: 'rediss://127.0.0.1:%d', tls: {ca: '%s'}}%s"
                .formatted(redis.secondPort(), files.resolve("cert.pem"), LIMITERS));
        CLOSER.add(node);
        assertThat(node.log().get(0)).contains("unavailable", "client certificate");
    }

    private static Node assertWorks(String settings) {
        Node node = Node.open("store: {redis: " + settings + LIMITERS);
        try {
            node.store().reset(node.claims("a", "ann")).join();
            assertThat(node.admitted("a", "ann", 110)).isEqualTo(100);
            assertThat(node.peek("a", "ann").source()).isEqualTo(Claim.Source.STORE);
            return node;
        } finally {
            CLOSER.add(node);
        }
    }

    private static void assertStops(String settings, String cause) {
        assertThatThrownBy(() -> {
                    try (Node node = Node.open("store: {redis: " + settings + LIMITERS)) {
                        throw new AssertionError("started: " + node.log());
                    }
                })
                .isInstanceOf(RulesException.class)
                .hasMessageStartingWith("rules:1: store.redis: ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
