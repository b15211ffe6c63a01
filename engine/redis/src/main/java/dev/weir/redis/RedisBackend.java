package dev.weir.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cache.Shelf;
import dev.weir.log.Log;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import dev.weir.store.Counter;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import dev.weir.store.shared.Operation;
import dev.weir.store.shared.Race;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.OptionalOptions;
import org.redisson.client.codec.ByteArrayCodec;

/** Runs each batch as one script call. One server is one shard; in a cluster, each key is. */
final class RedisBackend implements Backend, Shelf.Source {
    private static final String USUAL_PREFIX = "weir:";
    private static final String ONLY_SHARD = "";

    /** A reply is still of use after its deadline: it tells what to give back. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Client client;
    private final String address;
    private final KeyNames names;
    private final Failures failures;
    private final Duration replyTimeout;
    private final Log log;
    private final boolean hasCounters;
    private volatile @Nullable RScript scripts;
    private volatile boolean cluster;

    /** How far the store's clock is ahead, in seconds. It stays good while heartbeats fail. */
    private volatile long skew;

    RedisBackend(BackendContext context) {
        replyTimeout = context.timeout().plus(GRACE);
        log = context.store().log();
        hasCounters = !context.store().counters().isEmpty();
        Optional<Setting> settings = context.settings();
        Optional<Block> block = settings.filter(Setting::isBlock)
                .map(s -> s.block(Stream.concat(Servers.SETTINGS.stream(), Stream.of("prefix"))
                        .toList()));
        String prefix =
                block.flatMap(b -> b.get("prefix")).map(RedisBackend::prefix).orElse(USUAL_PREFIX);
        names = new KeyNames(prefix, context.store().namespace());
        if (context.client().isPresent()) {
            String reason = "the RedissonClient that was handed in has its own settings; only 'prefix' applies";
            if (settings.isPresent() && block.isEmpty()) {
                throw settings.get().error(reason);
            }
            block.ifPresent(b -> Servers.SETTINGS.forEach(name -> b.forbid(name, reason)));
            client = new Client.Borrowed((RedissonClient) context.client().get());
            address = "";
            failures = new Failures(settings, Optional.empty());
        } else {
            Servers servers = block.map(Servers::read).orElseGet(() -> new Servers(settings.orElseThrow()));
            client = new OwnClient(servers, replyTimeout);
            address = servers.addresses();
            failures = new Failures(settings, Optional.of(servers));
        }
    }

    private static String prefix(Setting setting) {
        if (!setting.text().matches("[\\w.:/@-]{1,64}")) {
            throw setting.error("a prefix is up to 64 letters, digits and the signs _ . : / @ -");
        }
        return setting.text();
    }

    @Override
    public void connect() {
        ServerInfo info = inspect();
        if (info.isTooOld()) {
            throw failures.mistake("Weir needs Redis 6.2 or later, or Valkey");
        }
        if (info.isCluster() && !cluster) {
            throw failures.mistake(Failures.PART_OF_A_CLUSTER);
        }
        info.evictionWarning().filter(warning -> hasCounters).ifPresent(warning -> log.write(Level.WARNING, warning));
    }

    @Override
    public void checkCache(boolean responses) {
        if (scripts == null) {
            throw new IllegalStateException("not connected yet");
        }
        byte[] use = (responses ? "responses" : "purges").getBytes(UTF_8);
        atStart(() -> onAnyMaster(Script.INSPECT_CACHE, use));
    }

    private ServerInfo inspect() {
        byte[] info = atStart(() -> {
            RedissonClient redisson = client.connect();
            cluster = redisson.getConfig().isClusterConfig();
            // Left to itself, Redisson sends a call again when the reply is late, and so charges twice.
            scripts = redisson.getScript(OptionalOptions.defaults()
                    .codec(ByteArrayCodec.INSTANCE)
                    .retryAttempts(0)
                    .timeout(replyTimeout));
            return onAnyMaster(Script.INSPECT);
        });
        return new ServerInfo(new String(info, UTF_8));
    }

    private CompletableFuture<byte[]> onAnyMaster(String script, Object... arguments) {
        return Race.firstSuccess(names.probes().stream()
                .limit(cluster ? Long.MAX_VALUE : 1)
                .map(key -> eval(script, List.of(key), arguments))
                .toList());
    }

    private byte[] atStart(Supplier<CompletableFuture<byte[]>> call) {
        try {
            return call.get().get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failures.of(e);
        } catch (ExecutionException | RuntimeException e) {
            throw failures.ofConnecting(e);
        }
    }

    @Override
    public Object shard(Counter counter, String key) {
        return cluster ? key : ONLY_SHARD;
    }

    @Override
    public CompletableFuture<Void> run(Object shard, List<Operation> operations) {
        Batch batch = new Batch(operations, names, TimeUnit.SECONDS.toMicros(seconds() + skew));
        return eval(Script.DECIDE, batch.keys(), batch.arguments()).thenAccept(batch::read);
    }

    @Override
    public boolean takesCallsInAnyOrder() {
        return true;
    }

    @Override
    public CompletableFuture<Integer> heartbeat(String node) {
        byte[] life = Long.toString(NODE_LIFE.toMillis()).getBytes(UTF_8);
        return eval(Script.HEARTBEAT, List.of(names.nodes()), node.getBytes(UTF_8), life)
                .thenApply(reply -> {
                    ByteBuffer in = ByteBuffer.wrap(reply).order(LITTLE_ENDIAN);
                    int nodes = (int) in.getDouble();
                    skew = (long) in.getDouble() - seconds();
                    return nodes;
                });
    }

    @Override
    public CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known) {
        return eval(Script.BOARD, names.board(name), Boards.arguments(posts, version, known))
                .thenApply(Boards::read);
    }

    private static long seconds() {
        return System.currentTimeMillis() / 1000;
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public Shelf shelf() {
        return new RedisShelf(this::eval, names);
    }

    private CompletableFuture<byte[]> eval(String script, List<Object> keys, Object... arguments) {
        CompletableFuture<byte[]> reply = new CompletableFuture<>();
        client.execute(() -> {
            try {
                Objects.requireNonNull(scripts)
                        .<byte[]>evalAsync(RScript.Mode.READ_WRITE, script, RScript.ReturnType.VALUE, keys, arguments)
                        .whenComplete((bytes, failure) -> {
                            if (failure == null) {
                                reply.complete(bytes);
                            } else {
                                reply.completeExceptionally(failures.of(failure));
                            }
                        });
            } catch (RuntimeException e) {
                reply.completeExceptionally(failures.of(e));
            }
        });
        return reply;
    }

    @Override
    public void close() {
        client.close();
    }
}
