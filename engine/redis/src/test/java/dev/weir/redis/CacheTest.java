package dev.weir.redis;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.cache.Origin;
import dev.weir.cache.SharedCacheContract;
import dev.weir.setting.RulesException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CacheTest extends SharedCacheContract {
    private static final String CACHING = "\nrules: {r: {cache: {ttl: 1min, for: everyone}}}";

    @AutoClose
    private static RedisServer redis;

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
    }

    @Override
    protected String store(String timeout) {
        return store(redis, timeout);
    }

    private static String store(RedisServer server, String timeout) {
        return "{redis: '" + server.url() + "', timeout: " + timeout + "}";
    }

    @Test
    void everyKeyExpiresAndNoneShowsAUrl() {
        Origin node = node();
        node.serve(get("/orders?token=hunter2"), ok("old", "Cache-Tag: hunter2"));
        node.miss(get("/pending?token=hunter2"));
        node.cache.purgeUrl("/other?token=hunter2");
        eventually(
                "the response is stored",
                () -> !redis.keys("*" + namespace + "*:order").isEmpty());
        List<String> keys = redis.keys("*" + namespace + "*");
        assertThat(keys)
                .anyMatch(key -> key.contains("lease"))
                .allMatch(key -> key.startsWith("weir:1:" + namespace + ":cache:1:"))
                .noneMatch(key -> redis.command("PTTL", key).equals("-1"));
        String values = redis.keys("*" + namespace + "*:values").get(0);
        assertThat(keys + redis.command("HKEYS", values)).doesNotContain("hunter2", "orders");
    }

    @Test
    void aBinThatLosesOneOfItsKeysStartsAfresh() {
        Origin node = node("cache: {max-size: 4MB}\ncache-store: " + store("30s"));
        node.serve(get("/a"), ok("x".repeat(100_000)));
        eventually(
                "it is stored", () -> !redis.keys("*" + namespace + "*:order").isEmpty());
        String order = redis.keys("*" + namespace + "*:order").get(0);
        redis.command("DEL", order);
        node.serve(get("/b"), ok("x"));
        eventually(
                "the next is stored",
                () -> !redis.keys("*" + namespace + "*:order").isEmpty());
        assertThat(Long.parseLong(redis.command("HGET", order.replace(":order", ":values"), "size")))
                .isLessThan(1000);
    }

    @Test
    void aFrozenRedisCostsOnlySharing() {
        assertAnOutageCostsOnlySharing(store("2s"), redis::pause, redis::resume);
    }

    @Test
    void aRestartedRedisCostsOnlySharing() {
        assertAnOutageCostsOnlySharing(store("2s"), redis::kill, redis::restart);
    }

    @Test
    void aFullRedisCostsOnlySharing() {
        Origin node = node();
        redis.command("CONFIG", "SET", "maxmemory", 1);
        try {
            node.serve(get("/a"), ok("old"));
            assertThat(body(node, "/a")).isEqualTo("old");
            assertThat(node.log).singleElement().asString().contains("wasn't shared");
        } finally {
            redis.command("CONFIG", "SET", "maxmemory", 0);
        }
    }

    @Test
    void startsWithoutRedisAndLeavesNoThread() {
        redis.kill();
        Origin node;
        try {
            node = node();
            node.serve(get("/a"), ok("old"));
            assertThat(body(node, "/a")).isEqualTo("old");
        } finally {
            redis.restart();
        }
        eventually("it connects", () -> node.log.toString().contains("cache-store is back"));
        closeNodes();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("weir-cache"));
    }

    @Test
    void aWrongPasswordStopsStartUp() {
        try (RedisServer locked = RedisServer.start("requirepass right")) {
            assertThatThrownBy(() -> node("cache-store: redis://:hunter2@127.0.0.1:" + locked.port()))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContaining("cache-store")
                    .hasMessageNotContaining("hunter2");
        }
    }

    @Test
    void anAclUserNeedsOnlyTheListedPermissions() throws IOException {
        try (RedisServer guarded = RedisServer.start(documentedUser())) {
            String settings = "cache-store: {redis: 'redis://weir:pw@127.0.0.1:" + guarded.port() + "', timeout: 30s}";
            Origin here = node(settings);
            Origin there = node(settings);
            for (String version : List.of("first", "second")) {
                here.serve(get("/a"), ok(version));
                assertThat(body(there, "/a")).isEqualTo(version);
                there.cache.purgeUrl("/a");
                eventually("the purge arrives", () -> !has(here, "/a"));
            }
            assertThat(here.log).isEmpty();
            closeNodes();
        }
    }

    @Test
    void purgesNeedOneMorePermissionThanCounters() {
        try (RedisServer guarded = RedisServer.start("user weir on >pw " + AccessTest.NEEDED)) {
            String settings = "store: {redis: 'redis://weir:pw@127.0.0.1:" + guarded.port() + "', timeout: 30s}";
            assertThatThrownBy(() -> Weir.parse(settings + CACHING))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContainingAll("lacks a permission", "+strlen");
            guarded.command("ACL", "SETUSER", "weir", "+strlen");
            try (Weir weir = Weir.parse(settings + CACHING)) {
                weir.purgeAll();
                String log = guarded.keys("*purges").get(0);
                eventually(
                        "the purge is logged",
                        () -> guarded.command("STRLEN", log).equals("24"));
                assertThat(Long.parseLong(guarded.command("PTTL", log))).isPositive();
            }
        }
    }

    @Test
    void eachMissingPermissionOfTheCacheStoreStopsStartUp() throws IOException {
        String user = documentedUser();
        try (RedisServer guarded = RedisServer.start(user)) {
            String settings = "cache-store: {redis: 'redis://weir:pw@127.0.0.1:" + guarded.port() + "', timeout: 30s}";
            for (String permission : user.substring(user.indexOf("+strlen")).split(" ", -1)) {
                guarded.command("ACL", "SETUSER", "weir", permission.replace('+', '-'));
                assertThatThrownBy(() -> Weir.parse(settings + CACHING))
                        .isInstanceOf(RulesException.class)
                        .hasMessageContainingAll("cache-store", "lacks a permission", permission + ",");
                guarded.command("ACL", "SETUSER", "weir", permission);
            }
            assertThat(guarded.keys("*")).isEmpty();
        }
    }

    @Test
    void aPermissionThatIsTakenAwayLeavesNoKeyWithoutATtl() throws IOException {
        try (RedisServer guarded = RedisServer.start(documentedUser())) {
            guarded.command("ACL", "SETUSER", "default", "-pexpire", "-pexpireat");
            String purges = Script.read("cache-purges.lua");
            String bin = Script.read("cache-bin.lua");
            assertThatThrownBy(() -> guarded.command("EVAL", purges, 1, "log", "a", 0, "12345678", "", 9, 600_000))
                    .hasMessageContaining("script");
            assertThatThrownBy(() -> guarded.command("EVAL", bin, 3, "v", "o", "l", "put", "id", "x", 600_000, 999, 1))
                    .hasMessageContaining("script");
            assertThat(guarded.keys("*")).containsExactly("log");
            assertThat(Long.parseLong(guarded.command("PTTL", "log"))).isPositive();
        }
    }

    /** The manual's line, as one of redis.conf. */
    private static String documentedUser() throws IOException {
        return Files.readAllLines(Path.of("../../docs/redis.md")).stream()
                .filter(line -> line.startsWith("ACL SETUSER"))
                .map(line -> line.replace("ACL SETUSER", "user").replace("PASSWORD", "pw"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void worksOnACluster() {
        try (RedisCluster cluster = new RedisCluster()) {
            String settings = "cache-store: {redis: " + cluster.settings() + ", timeout: 30s}";
            Origin here = node(settings);
            Origin there = node(settings);
            for (int i = 0; i < 40; i++) {
                here.serve(get("/a?" + i), ok("old"));
                assertThat(body(there, "/a?" + i)).isEqualTo("old");
            }
            here.cache.purgeUrl("/a?1");
            eventually("the purge arrives", () -> !has(there, "/a?1"));
            assertThat(cluster.masters())
                    .noneMatch(master -> master.keys("*:values").isEmpty());
            closeNodes();
        }
    }
}
