package dev.weir.config;

import dev.weir.cache.CacheSize;
import dev.weir.cache.Link;
import dev.weir.cache.ResponseCache;
import dev.weir.setting.Block;
import dev.weir.setting.RulesException;
import dev.weir.setting.Setting;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.store.memory.MemoryStore;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.BackendProvider;
import dev.weir.store.shared.SharedStore;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;

/** Opens the store that a rules file names. No error quotes {@code store:}, since a URL may hold a password. */
public final class Stores {
    private static final String MEMORY = "memory";
    private static final List<String> KINDS = List.of(MEMORY, "redis", "hazelcast");
    private static final Duration LEAST_TIMEOUT = Duration.ofMillis(10);
    private static final Duration MOST_TIMEOUT = Duration.ofMinutes(1);

    /** No request waits for a purge, so it can be given longer than a decision. */
    private static final Duration PURGE_TIMEOUT = Duration.ofSeconds(2);

    private final StoreContext context;
    private final Optional<Object> client;
    private final Function<String, RulesException> error;
    private boolean connects = true;

    private Stores(StoreContext context, Optional<Object> client, Function<String, RulesException> error) {
        this.context = context;
        this.client = client;
        this.error = error;
    }

    /** Takes the application's own {@code client} of the store, if it has handed one in. */
    public static Store open(Block file, Optional<Object> client, StoreContext context) {
        return open(file, client, context, true);
    }

    /** Reads {@code store} and {@code cache-store} as a start would, but connects to nothing. */
    public static void check(Block file, StoreContext context) {
        open(file, Optional.empty(), context, false).close();
        checkCacheStore(file, context);
    }

    /** For a file in which no rule caches yet. A mistake here could not be mended by the reload that adds one. */
    public static void checkCacheStore(Block file, StoreContext context) {
        cacheStore(file, context).ifPresent(link -> link.backend().close());
    }

    private static Optional<Link> cacheStore(Block file, StoreContext context) {
        return file.get("cache-store")
                .flatMap(setting -> new Stores(context, Optional.empty(), setting::error).cacheStore(setting));
    }

    private static Store open(Block file, Optional<Object> client, StoreContext context, boolean connects) {
        Optional<Setting> store = file.get("store");
        Stores stores = new Stores(context, client, store.isPresent() ? store.get()::error : file::error);
        stores.connects = connects;
        if (store.isEmpty()) {
            return client.isPresent() ? stores.ofClient(Optional.empty()) : stores.onlyMemory(Optional.empty());
        }
        return store.get().isBlock() ? stores.ofBlock(store.get()) : stores.ofText(store.get());
    }

    /** Opens the response cache. Without a {@code cache-store}, purges still reach all nodes that share {@code store}. */
    public static ResponseCache cache(Block file, CacheSize size, Store store, StoreContext context) {
        Link link = cacheStore(file, context)
                .orElseGet(() ->
                        store instanceof SharedStore shared ? new Link(shared.backend(), false, PURGE_TIMEOUT) : null);
        return new ResponseCache(size, context, link);
    }

    private Optional<Link> cacheStore(Setting store) {
        Optional<Block> block =
                Optional.of(store).filter(Setting::isBlock).map(s -> s.block("redis", "hazelcast", "timeout"));
        String kind =
                block.map(b -> onlyKind(b, KINDS.subList(1, KINDS.size()))).orElseGet(() -> kindOfText(store));
        if (kind.equals(MEMORY)) {
            return Optional.empty();
        }
        Duration timeout = timeout(block);
        Setting settings = block.map(b -> b.require(kind)).orElse(store);
        StoreContext noCounters =
                new StoreContext(List.of(), context.namespace(), context.keyText(), context.clock(), context.log());
        BackendContext backend = new BackendContext(Optional.of(settings), Optional.empty(), timeout, noCounters);
        return Optional.of(new Link(provider(kind).open(backend), true, timeout));
    }

    private Store ofText(Setting store) {
        String kind = kindOfText(store);
        return kind.equals(MEMORY)
                ? onlyMemory(Optional.empty())
                : shared(provider(kind), Optional.of(store), Optional.empty());
    }

    static boolean isMemory(Setting store) {
        return store.isBlock()
                ? store.entries().containsKey(MEMORY)
                : store.text().equalsIgnoreCase(MEMORY);
    }

    private static String kindOfText(Setting store) {
        String text = store.text().toLowerCase(Locale.ROOT);
        if (!text.matches("(?s)memory|rediss?://.*")) {
            throw store.error("unknown store; expected memory, a URL such as redis://host:6379, or a block such as"
                    + " {hazelcast: {members: [\"host:5701\"]}}");
        }
        return text.equals(MEMORY) ? MEMORY : "redis";
    }

    private static String onlyKind(Block block, List<String> known) {
        List<String> kinds =
                known.stream().filter(kind -> block.get(kind).isPresent()).toList();
        if (kinds.size() != 1) {
            throw block.error("expected exactly one of " + String.join(", ", known));
        }
        return kinds.get(0);
    }

    private Store ofBlock(Setting store) {
        Block block = store.block(Stream.concat(KINDS.stream(), Stream.of("timeout", "fallback-size"))
                .toList());
        if (client.isPresent()
                && KINDS.stream().allMatch(kind -> block.get(kind).isEmpty())) {
            return ofClient(Optional.of(block));
        }
        String kind = onlyKind(block, KINDS);
        if (!kind.equals(MEMORY)) {
            return shared(provider(kind), block.get(kind), Optional.of(block));
        }
        block.forbid("timeout", "only a shared store has a timeout");
        block.forbid("fallback-size", "only a shared store has a fallback");
        return onlyMemory(Optional.of(block.require(MEMORY).block("max-size").require("max-size")));
    }

    private Store ofClient(Optional<Block> block) {
        Object own = client.orElseThrow();
        BackendProvider provider = providers()
                .filter(candidate -> candidate.accepts(own))
                .findFirst()
                .orElseThrow(() -> error.apply("no store can use a "
                        + own.getClass().getName()
                        + "; a RedissonClient needs dev.weir:weir-redis, and a HazelcastInstance"
                        + " dev.weir:weir-hazelcast"));
        return shared(provider, Optional.empty(), block);
    }

    private Store shared(BackendProvider provider, Optional<Setting> settings, Optional<Block> block) {
        if (client.isPresent() && !provider.accepts(client.get())) {
            throw wrongClient(provider.name());
        }
        Duration timeout = timeout(block);
        Store local = memory(block.flatMap(b -> b.get("fallback-size")), "fallback-size");
        BackendContext backend = new BackendContext(settings, client, timeout, context);
        if (!connects) {
            provider.open(backend).close();
            return local;
        }
        return SharedStore.open(provider.name(), provider.open(backend), local, timeout, context);
    }

    private Store onlyMemory(Optional<Setting> size) {
        if (client.isPresent()) {
            throw wrongClient(MEMORY);
        }
        return memory(size, "max-size");
    }

    private Store memory(Optional<Setting> size, String sizeName) {
        try {
            return new MemoryStore(context, size.map(Setting::bytes).orElse(MemoryStore.DEFAULT_BYTES));
        } catch (IllegalArgumentException e) {
            throw error.apply(String.valueOf(e.getMessage()).replace("max-size", sizeName));
        }
    }

    private RulesException wrongClient(String kind) {
        return error.apply("the " + kind + " store can't use the "
                + client.orElseThrow().getClass().getName() + " that was handed in");
    }

    private BackendProvider provider(String name) {
        return providers()
                .filter(provider -> provider.name().equals(name))
                .findFirst()
                .orElseThrow(() -> error.apply(
                        "the " + name + " store is not installed; add the Maven artifact dev.weir:weir-" + name));
    }

    private static Stream<BackendProvider> providers() {
        return ServiceLoader.load(BackendProvider.class, BackendProvider.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get);
    }

    private static Duration timeout(Optional<Block> block) {
        return block.flatMap(b -> b.get("timeout")).map(Stores::timeout).orElse(SharedStore.DEFAULT_TIMEOUT);
    }

    private static Duration timeout(Setting setting) {
        Duration timeout = setting.duration();
        if (timeout.compareTo(LEAST_TIMEOUT) < 0 || timeout.compareTo(MOST_TIMEOUT) > 0) {
            throw setting.error("a timeout is from 10ms to 1min");
        }
        return timeout;
    }
}
