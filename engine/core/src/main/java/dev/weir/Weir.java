package dev.weir;

import dev.weir.cache.ResponseCache;
import dev.weir.gate.Gate;
import dev.weir.log.Log;
import dev.weir.node.Node;
import dev.weir.node.RecordCaches;
import dev.weir.node.Services;
import dev.weir.node.Setup;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import dev.weir.time.SystemClock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * A running rules file: its limiters, its gate for HTTP requests, and its store. Make one for the application and
 * share it among threads.
 *
 * <pre>{@code
 * try (Weir weir = Weir.load(Path.of("weir.yaml"))) {
 *     Result result = weir.limiter("sms").run(phoneNumber, () -> send(phoneNumber, code));
 * }
 * }</pre>
 */
public final class Weir implements AutoCloseable {
    private final Node node;
    private final Services services;
    private final Map<String, Limiter> limiters = new ConcurrentHashMap<>();

    private Weir(Node node, Optional<Path> file) {
        this.node = node;
        try {
            services = new Services(node, file);
        } catch (RuntimeException | Error e) {
            node.close();
            throw e;
        }
    }

    /**
     * Starts from a rules file, and from then on follows changes to it.
     *
     * @throws RulesException if it is missing or can't work as written
     */
    public static Weir load(Path file) {
        return builder().load(file);
    }

    /**
     * Starts from the text of a rules file, such as {@code limiters: {sms: {limit: 5/day}}}.
     *
     * @throws RulesException if it can't work as written
     */
    public static Weir parse(String rules) {
        return builder().parse(rules);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * The limiter of this name under {@code limiters:}. It follows reloads.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Limiter limiter(String name) {
        Limiter known = limiters.get(name);
        return known != null ? known : limiters.computeIfAbsent(name, unused -> new Limiter(node.limiter(name)));
    }

    /**
     * Applies the rules file as it is now, without waiting for the change to be noticed.
     *
     * @throws RulesException if it can't work, and the old rules stay in force
     * @throws IllegalStateException if the rules came from a text or a stream
     */
    public void reload() {
        services.reload();
    }

    /** How many keys that were still in use have been forgotten because the memory store was full. */
    public long evictions() {
        return node.engine().store().evictions();
    }

    /**
     * Drops the cached responses for one URL with its query.
     *
     * @param url absolute, or from the first slash for every host
     */
    public void purgeUrl(String url) {
        node.cache().ifPresent(responses -> responses.purgeUrl(url));
    }

    /** Drops the cached responses whose {@code Cache-Tag} header named this tag. */
    public void purgeTag(String tag) {
        node.cache().ifPresent(responses -> responses.purgeTag(tag));
    }

    /** Drops all cached responses. */
    public void purgeAll() {
        node.cache().ifPresent(ResponseCache::purgeAll);
    }

    /** For Weir's adapters. */
    public Gate gate() {
        return node.gate();
    }

    @Override
    public void close() {
        services.close();
        node.close();
        RecordCaches.displace();
    }

    /** What a rules file can't say. Each way to finish throws {@link RulesException} for rules that can't work. */
    public static final class Builder {
        private LongSupplier clock = new SystemClock();
        private Log log = Log.platform();
        private Map<String, String> environment = System.getenv();
        private String namespace = "";
        private int maxWaiting = 32;
        private Optional<Object> storeClient = Optional.empty();

        private Builder() {}

        /** Replaces the system clock, as a test would. A shared store goes by its own. */
        public Builder clock(InstantSource source) {
            clock = () -> SystemClock.micros(source.instant());
            return this;
        }

        /** Replaces the platform logger {@code dev.weir}. */
        public Builder log(Log log) {
            this.log = log;
            return this;
        }

        /** Replaces the process's environment as the source of {@code ${NAME}}. */
        public Builder environment(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
            return this;
        }

        /** Sets the {@code namespace} for a file that has none. */
        public Builder namespace(String namespace) {
            this.namespace = namespace;
            return this;
        }

        /**
         * Keeps the counters in the application's own {@code RedissonClient} or {@code HazelcastInstance}, which Weir
         * doesn't close. The rules then need no {@code store:}.
         */
        public Builder storeClient(Object client) {
            storeClient = Optional.of(client);
            return this;
        }

        /** Tells how many threads serve requests. Unless the file sets {@code max-waiting}, a quarter may wait. */
        public Builder workers(int threads) {
            maxWaiting = Math.max(1, threads / 4);
            return this;
        }

        /** Reads the rules from a file, and from then on follows changes to it. */
        public Weir load(Path file) {
            return start(file.toString(), Yaml.read(file), Optional.of(file));
        }

        /** Reads the rules from a stream, which it leaves open. Errors call the file {@code name}. */
        public Weir load(String name, InputStream in) throws IOException {
            return start(name, Yaml.decode(name, in), Optional.empty());
        }

        public Weir parse(String rules) {
            return start("rules", rules, Optional.empty());
        }

        private Weir start(String name, String text, Optional<Path> file) {
            Setup setup = new Setup(clock, log, environment, namespace, maxWaiting, storeClient);
            return new Weir(new Node(name, text, setup), file);
        }
    }
}
