package dev.weir.node;

import dev.weir.cache.CacheSize;
import dev.weir.cache.ResponseCache;
import dev.weir.config.Stores;
import dev.weir.figure.Figures;
import dev.weir.gate.Engine;
import dev.weir.gate.Gate;
import dev.weir.load.Leases;
import dev.weir.log.IncidentLog;
import dev.weir.order.Orders;
import dev.weir.rule.Mode;
import dev.weir.rule.Policy;
import dev.weir.rule.Rules;
import dev.weir.setting.RulesException;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.time.WaitingRoom;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The rules in force and the parts that enforce them. A reload changes the rules and keeps the parts. */
public final class Node implements AutoCloseable {
    final Setup setup;
    final StoreContext context;
    private final CacheSize cacheSize;
    private final Gate gate;

    /** Those that the application has asked for. */
    private final Map<String, LimiterSlot> limiters = new HashMap<>();

    private volatile Edition edition;
    private volatile Engine engine;

    /** Opened when it is first needed, and kept for the requests that may still be filling it. */
    private volatile @Nullable ResponseCache cache;

    private boolean closed;

    /** Errors call the rules {@code name}. */
    public Node(String name, String text, Setup setup) {
        this.setup = setup;
        edition = Edition.first(name, text, setup);
        Rules rules = edition.rules();
        String namespace = rules.namespace().orElse(setup.namespace());
        context = new StoreContext(rules.counters(), namespace, rules.keyText(), setup.clock(), setup.log());
        cacheSize = CacheSize.read(edition.file().settings().get("cache"));
        Store store = Stores.open(edition.file().settings(), setup.storeClient(), context);
        Figures figures = new Figures(rules.keyText(), setup.clock());
        engine = new Engine(
                store,
                new Leases(store),
                null,
                new WaitingRoom(seats(rules)),
                setup.clock(),
                new Orders(setup.clock(), store.isShared()),
                figures,
                figures.andThen(new IncidentLog(setup.log(), rules.keyText(), setup.clock())),
                setup.log());
        try {
            engine = engine.with(cacheFor(edition), engine.blocked());
            if (engine.cache() == null) {
                Stores.checkCacheStore(edition.file().settings(), context);
            }
            gate = new Gate(rules, engine);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private int seats(Rules rules) {
        return rules.maxWaiting().orElse(setup.maxWaiting());
    }

    private @Nullable ResponseCache cacheFor(Edition rules) {
        return rules.caching().isEmpty() ? null : openCache();
    }

    synchronized ResponseCache openCache() {
        requireRunning();
        ResponseCache open = cache;
        if (open == null) {
            open = Stores.cache(edition.file().settings(), cacheSize, engine.store(), context);
            cache = open;
        }
        return open;
    }

    /** Throws a {@link RulesException}, and changes nothing, if these rules can't follow those in force. */
    synchronized void reload(String text) {
        requireRunning();
        Edition before = edition;
        Edition next = before.followedBy(text);
        Rules rules = next.rules();
        for (String name : limiters.keySet()) {
            if (!rules.limiters().containsKey(name)) {
                throw new RulesException(next.name() + ": the application uses the limiter '" + name + "'; keep it");
            }
        }
        gate.change(rules, () -> prepare(next));
        edition = next;
        limiters.forEach((name, post) -> post.set(post(name)));
        engine.figures().follow(modes(before.rules()), modes(rules));
        if (!before.caching().isEmpty() && !before.caching().equals(next.caching())) {
            cache().ifPresent(ResponseCache::purgeAll);
        }
    }

    private static Map<String, Mode> modes(Rules rules) {
        Map<String, Mode> modes = new HashMap<>();
        rules.rules().forEach(rule -> modes.put(rule.name(), rule.mode()));
        rules.limiters().values().forEach(limiter -> modes.put(limiter.rule(), limiter.mode()));
        return modes;
    }

    private void requireRunning() {
        if (closed) {
            throw new IllegalStateException("this Weir has been closed");
        }
    }

    private Engine prepare(Edition next) {
        ResponseCache responses = cacheFor(next);
        try {
            engine.store().adopt(next.rules().counters());
        } catch (IllegalArgumentException e) {
            throw new RulesException(next.name() + ": " + e.getMessage() + "; that takes a restart");
        }
        int seats = seats(next.rules());
        engine = engine.with(responses, seats == seats(edition.rules()) ? engine.blocked() : new WaitingRoom(seats));
        return engine;
    }

    /**
     * The limiter of this name, as it is now and after each reload.
     *
     * @throws IllegalArgumentException if there is none
     */
    public synchronized LimiterSlot limiter(String name) {
        Map<String, Policy> policies = edition.rules().limiters();
        if (!policies.containsKey(name)) {
            throw new IllegalArgumentException(
                    "no limiter is named '" + name + "'; there are " + new TreeSet<>(policies.keySet()));
        }
        return limiters.computeIfAbsent(name, unused -> new LimiterSlot(post(name)));
    }

    private LimiterPost post(String name) {
        return new LimiterPost(Objects.requireNonNull(edition.rules().limiters().get(name)), engine);
    }

    public Gate gate() {
        return gate;
    }

    public Engine engine() {
        return engine;
    }

    public Optional<ResponseCache> cache() {
        return Optional.ofNullable(cache);
    }

    Edition edition() {
        return edition;
    }

    @Override
    public synchronized void close() {
        closed = true;
        cache().ifPresent(ResponseCache::close);
        engine.leases().close();
        engine.store().close();
    }
}
