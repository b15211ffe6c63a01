package dev.weir.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.store.Eventually;
import dev.weir.store.Node;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

class LifecycleTest {
    private static final String LIMITERS = "\nlimiters: {a: {limit: 2/day}}";

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Test
    void namesKeysAsTheManualSays() {
        String store = "store: {redis: {url: '" + redis.url() + "', prefix: 'my:'}, timeout: 30s}\nnamespace: /shop";
        try (Node node = Node.open(store + LIMITERS)) {
            node.decide(node.claims("a", Node.address("192.0.2.1"), 1));
            assertThat(redis.keys("*"))
                    .containsExactlyInAnyOrder(
                            "my:1:/shop:nodes", "my:1:/shop:limiter/a:sliding-window:86400s:{ip=192.0.2.1}");
            assertThat(node.log()).singleElement().asString().contains("is connected");
        }
        Eventually.eventually(
                "the node is forgotten", () -> redis.keys("*nodes").isEmpty());
    }

    @Test
    void usesTheDatabaseInTheUrlAndWarnsOfEviction() {
        redis.command("CONFIG", "SET", "maxmemory", "100mb");
        redis.command("CONFIG", "SET", "maxmemory-policy", "volatile-lru");
        try (Node node = Node.open("store: " + redis.url() + "/3" + LIMITERS)) {
            assertThat(node.log().get(0)).contains("WARNING", "volatile-lru");
            assertThat(redis.command("INFO", "keyspace")).contains("db3:").doesNotContain("db0:");
        }
    }

    @Test
    void leavesTheApplicationsClientOpen() {
        Config config = new Config().setNettyThreads(2);
        config.useSingleServer().setAddress(redis.url());
        RedissonClient client = Redisson.create(config);
        try {
            String prefixed = "store: {redis: {prefix: 'weir:'}, timeout: 30s}";
            for (String store : List.of("", "store: {timeout: 30s}", prefixed)) {
                try (Weir weir = Weir.builder().storeClient(client).parse(store + LIMITERS)) {
                    assertThat(weir.limiter("a").tryAcquire("ann").allowed()).isEqualTo(!store.contains("prefix"));
                }
            }
            assertThat(client.getKeys().count()).isEqualTo(2);
            assertThatThrownBy(() -> Weir.builder().storeClient(client).parse("store: " + redis.url() + LIMITERS))
                    .hasMessageContaining("has its own settings");
        } finally {
            client.shutdown();
        }
    }

    @Test
    void leavesNoThreadWhetherRedisIsThereOrNot() {
        for (Runnable change : List.<Runnable>of(() -> {}, redis::pause, redis::kill)) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            try (Weir weir = Weir.parse("store: " + redis.url() + LIMITERS)) {
                change.run();
                weir.limiter("a").tryAcquire("ann");
            }
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !thread.getName().startsWith("process reaper"))
                    .isSubsetOf(before);
        }
    }

    @Test
    void leavesNoThreadWhenClosedWhileConnecting() throws Exception {
        redis.kill();
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Weir weir = Weir.parse("store: " + redis.url() + LIMITERS)) {
            redis.restart();
            redis.pause();
            // By then the next attempt has begun, and waits for a reply.
            Thread.sleep(1500);
            weir.limiter("a").tryAcquire("ann");
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !thread.getName().startsWith("process reaper"))
                .isSubsetOf(before);
    }

    @Test
    void letsItsClassLoaderGo() throws Exception {
        WeakReference<ClassLoader> loader = deployAndUndeploy();
        assertThat(redis.keys("*limiter*")).hasSize(1);
        Eventually.eventually("the class loader is collected", () -> {
            System.gc();
            return loader.get() == null;
        });
    }

    private WeakReference<ClassLoader> deployAndUndeploy() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                AutoCloseable weir = (AutoCloseable) loader.loadClass(Weir.class.getName())
                        .getMethod("parse", String.class)
                        .invoke(null, "store: {redis: '" + redis.url() + "', timeout: 30s}" + LIMITERS)) {
            Object limiter = weir.getClass().getMethod("limiter", String.class).invoke(weir, "a");
            limiter.getClass().getMethod("tryAcquire", String.class).invoke(limiter, "ann");
            return new WeakReference<>(loader);
        }
    }
}
