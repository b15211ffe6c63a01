package dev.weir.bundle;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.io.File;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.cache.Caching;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.slf4j.LoggerFactory;

/**
 * An application in its own JVM, with the bundle beside its own older Hazelcast, Redisson, Netty, SLF4J and JCache. It
 * takes a Redis for itself, and then values of {@code store:} for Weir, and prints what Weir logs.
 */
public final class Application {
    private static final File TEMPORARY = new File(System.getProperty("java.io.tmpdir"));

    /** A cache sends its purges through the store too. */
    private static final String RULES = """

            limiters: {a: {limit: 5/day, on-failure: refuse}}
            rules: {page: {match: /page, cache: {ttl: 60s, for: everyone}}}
            """;

    private Application() {}

    public static void main(String[] args) {
        try {
            run(args[0], List.of(args).subList(1, args.length));
            System.exit(0);
        } catch (Throwable e) {
            e.printStackTrace(System.out);
            System.exit(1);
        }
    }

    private static void run(String redis, List<String> stores) throws Exception {
        HazelcastInstance member = Hazelcast.newHazelcastInstance();
        Config config = new Config().setNettyThreads(2).setThreads(2);
        config.useSingleServer().setAddress(redis).setConnectionMinimumIdleSize(1);
        RedissonClient redisson = Redisson.create(config);
        Runnable ownLibrariesWork = () -> {
            assertThat(Hazelcast.getAllHazelcastInstances()).containsExactly(member);
            assertThat(member.getCluster().getMembers()).hasSize(1);
            assertThat(member.getCluster().getLocalMember().getVersion()).hasToString("5.3.8");
            assertThat(member.getConfig().getClusterName()).isEqualTo("application");
            assertThat(member.getDistributedObjects()).isEmpty();
            assertThat(redisson.getAtomicLong("own").incrementAndGet()).isPositive();
            assertThat(Caching.getCachingProviders()).hasSize(2);
            assertThat(LoggerFactory.getILoggerFactory().getClass().getName()).startsWith("org.slf4j.simple.");
        };
        System.err.println("Weir starts");
        for (String store : stores) {
            WeakReference<ClassLoader> loader = use(store, ownLibrariesWork);
            assertNoFileIsLeft();
            eventually("the loader of " + store + " is collected", () -> {
                System.gc();
                return loader.get() == null;
            });
        }
        assertThatThrownBy(() -> Weir.parse("store: {hazelcast: {members: []}}\nlimiters: {a: {limit: 1/s}}"))
                .isInstanceOf(RulesException.class)
                .hasMessageContaining("the list is empty");
        assertNoFileIsLeft();
        ownLibrariesWork.run();
    }

    private static WeakReference<ClassLoader> use(String store, Runnable meanwhile) throws Exception {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        List<String> log = new CopyOnWriteArrayList<>();
        WeakReference<ClassLoader> loader;
        try (Weir weir =
                Weir.builder().log((level, line) -> log.add(level + " " + line)).parse("store: " + store + RULES)) {
            String key = UUID.randomUUID().toString();
            eventually(
                    "the store answers: " + log,
                    () -> weir.limiter("a").peek(key).allowed());
            assertThat(Stream.generate(() -> weir.limiter("a").tryAcquire(key).allowed())
                            .limit(7))
                    .containsExactly(true, true, true, true, true, false, false);
            meanwhile.run();
            assertThat(unpacked()).hasSize(1);
            assertThat(Files.getPosixFilePermissions(unpacked().get(0).toPath()))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            loader = new WeakReference<>(storeThreads().get(0).getContextClassLoader());
        }
        assertThat(storeThreads()).isEmpty();
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(own);
        log.forEach(System.out::println);
        return loader;
    }

    private static List<Thread> storeThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getContextClassLoader() instanceof StoreLoader)
                .toList();
    }

    private static List<File> unpacked() {
        return List.of(TEMPORARY.listFiles((folder, name) -> name.startsWith("weir-")));
    }

    private static void assertNoFileIsLeft() throws Exception {
        assertThat(unpacked()).isEmpty();
        File[] descriptors = new File("/proc/self/fd").listFiles();
        List<String> open = new ArrayList<>();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            try {
                open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (NoSuchFileException closedMeanwhile) {
                // It is not open, then.
            }
        }
        assertThat(open).noneMatch(file -> file.startsWith(new File(TEMPORARY, "weir-").getPath()));
    }
}
