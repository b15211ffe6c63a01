package dev.weir.hazelcast;

import com.hazelcast.core.HazelcastInstance;
import dev.weir.cache.Shelf;
import dev.weir.hazelcast.instance.OwnInstance;
import dev.weir.hazelcast.member.Answer;
import dev.weir.hazelcast.member.Call;
import dev.weir.hazelcast.member.Decide;
import dev.weir.hazelcast.member.Heartbeat;
import dev.weir.hazelcast.member.Posting;
import dev.weir.hazelcast.member.UseBoard;
import dev.weir.key.KeyText;
import dev.weir.log.OnceAMinute;
import dev.weir.setting.Block;
import dev.weir.store.Counter;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import dev.weir.store.shared.Operation;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps counters in a few entries of a map, and decides on them with an entry processor. */
final class HazelcastBackend implements Backend, Shelf.Source {
    /** How long after its deadline a call may still be run and answered. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** Part of the stored format. With more, fewer callers would share a call; each can take far more than they send. */
    private static final int SHARDS = 4;

    private static final int DEFAULT_MAX_KEYS = 400_000;

    private static final List<String> INSTANCE_SETTINGS = List.of("members", "cluster", "embedded", "file");

    private final BackendContext context;
    private final @Nullable OwnInstance own;
    private final ClusterSetup setup;
    private final int maxKeys;
    private final AtomicLong evictions = new AtomicLong();
    private final OnceAMinute warning = new OnceAMinute();
    private final String prefix;
    private final long id = new SecureRandom().nextLong();
    private final AtomicLong sequence = new AtomicLong();
    private volatile @Nullable Session session;

    HazelcastBackend(BackendContext context) {
        this.context = context;
        Optional<Block> settings =
                context.settings().map(setting -> setting.block("members", "cluster", "embedded", "file", "max-keys"));
        if (context.client().isPresent()) {
            settings.ifPresent(block -> INSTANCE_SETTINGS.forEach(
                    name -> block.forbid(name, "this has no effect on the application's own HazelcastInstance")));
            own = null;
        } else {
            own = new OwnInstance(settings.orElseThrow(), context.store().log());
        }
        setup = new ClusterSetup(context.store());
        maxKeys = settings.flatMap(block -> block.get("max-keys"))
                .map(setting -> (int) setting.number(10_000, 20_000_000))
                .orElse(DEFAULT_MAX_KEYS);
        prefix = KeyText.escape(context.store().namespace()) + '|';
    }

    @Override
    public void connect() {
        try {
            Session.Source source =
                    own == null ? () -> (HazelcastInstance) context.client().orElseThrow() : own::connect;
            session = new Session(source, setup, context.timeout().plus(GRACE));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while connecting to Hazelcast", e);
        }
    }

    @Override
    public Object shard(Counter counter, String key) {
        return Math.floorMod(key.hashCode(), SHARDS);
    }

    @Override
    public CompletableFuture<Void> run(Object shard, List<Operation> batch) {
        Session open = Objects.requireNonNull(session);
        Call call = new Call(id, sequence.incrementAndGet(), open.limit(), maxKeys / SHARDS, Batches.steps(batch));
        return open.submit(prefix + "counters:" + shard, new Decide(call), words -> {
            Answer answer = Answer.of(words);
            Batches.fill(batch, answer);
            if (answer.evicted() > 0) {
                evictions.addAndGet(answer.evicted());
                warnOfEvictions();
            }
            return null;
        });
    }

    @Override
    public long evictions() {
        return evictions.get();
    }

    private void warnOfEvictions() {
        if (warning.isDue()) {
            context.store()
                    .log()
                    .write(
                            Level.WARNING,
                            "The Hazelcast store is full and forgets the least used keys."
                                    + " Unless this is a flood, raise its max-keys.");
        }
    }

    /** The backend's own id stands for the node, since there is one of each. */
    @Override
    public CompletableFuture<Integer> heartbeat(String node) {
        Session open = Objects.requireNonNull(session);
        long asked = Session.millis();
        return open.submit(prefix + "nodes", new Heartbeat(id, NODE_LIFE.toMillis()), words -> {
            open.learnTime(asked, words[1]);
            return (int) words[0];
        });
    }

    @Override
    public CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known) {
        Session open = Objects.requireNonNull(session);
        Posting posting = new Posting(id + sequence.incrementAndGet(), open.limit(), version, Boards.pins(posts));
        return open.submit(prefix + "board:" + KeyText.escape(name), new UseBoard(posting, known), Boards::read);
    }

    @Override
    public Shelf shelf() {
        return new HazelcastShelf(() -> session, prefix);
    }

    @Override
    public void close() {
        Session open = session;
        if (open != null) {
            open.close();
        }
        if (own != null) {
            own.close();
        }
    }
}
