package dev.weir.store.shared;

import dev.weir.algorithm.Meter;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.store.memory.MemoryStore;
import dev.weir.time.SystemClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Predicate;

/** A store with a shard for each key, whose replies a test can hold back one by one, as no real server allows. */
final class SimulatedServer {
    final List<List<Operation>> calls = new CopyOnWriteArrayList<>();
    final Set<String> nodes = new HashSet<>();
    volatile RuntimeException failure;
    volatile boolean closed;
    volatile boolean anyOrder;

    private final SystemClock clock = new SystemClock();
    private final Map<String, long[]> states = new HashMap<>();
    private final Map<String, Long> unsettledUntil = new HashMap<>();
    private final Map<List<String>, Pinned> boards = new HashMap<>();
    private final List<Runnable> held = new ArrayList<>();
    private Predicate<Object> frozen = shard -> false;

    Store connect(StoreContext context, Duration timeout) {
        Store local = new MemoryStore(context, MemoryStore.DEFAULT_BYTES);
        return SharedStore.open("simulated", backend(context.namespace()), local, timeout, context);
    }

    Backend backend(String namespace) {
        return new Connection(namespace);
    }

    /** A shard is its key's text, "heartbeat" or "board". */
    synchronized void freeze(Predicate<Object> shards) {
        frozen = shards;
    }

    synchronized void loseBoards() {
        boards.clear();
    }

    void thaw() {
        freeze(shard -> false);
        release();
    }

    /** Answers the calls that are held, on this thread. */
    void release() {
        List<Runnable> replies;
        synchronized (this) {
            replies = List.copyOf(held);
            held.clear();
        }
        replies.forEach(Runnable::run);
    }

    void releaseFirst() {
        Runnable reply;
        synchronized (this) {
            reply = held.remove(0);
        }
        reply.run();
    }

    private synchronized CompletableFuture<Void> turn(Object shard) {
        if (failure != null) {
            return CompletableFuture.failedFuture(failure);
        }
        CompletableFuture<Void> turn = new CompletableFuture<>();
        if (frozen.test(shard)) {
            held.add(() -> turn.complete(null));
        } else {
            turn.completeAsync(() -> null, ForkJoinPool.commonPool());
        }
        return turn;
    }

    private synchronized void apply(String namespace, Operation operation) {
        long now = clock.getAsLong();
        boolean fits = true;
        for (Item item : operation.items()) {
            String name = namespace + item.counter().name() + item.key();
            long[] state = states.computeIfAbsent(name, absent -> new long[Meter.WORDS]);
            switch (operation.kind()) {
                case REFUND -> item.meter().refund(state, 0, item.cost(), item.stamp());
                case RESET -> states.remove(name);
                case CHARGE, PEEK -> {
                    item.meter().read(state, 0, now, item.cost(), item);
                    item.unsettled(now < unsettledUntil.getOrDefault(name, 0L));
                    fits &= item.fits(operation.patience());
                }
            }
        }
        if (fits && operation.kind() == Operation.Kind.CHARGE) {
            for (Item item : operation.items()) {
                String name = namespace + item.counter().name() + item.key();
                if (item.role() != Claim.Role.CHECK) {
                    states.put(name, item.meter().charge(states.get(name), 0, now, item.cost(), item));
                    unsettledUntil.merge(name, now + operation.hold(), Math::max);
                }
            }
        }
    }

    private synchronized int count(String node) {
        nodes.add(node);
        return nodes.size();
    }

    private synchronized Board use(List<String> name, List<Notice> posts, long version, long known) {
        long now = clock.getAsLong() / 1000;
        Pinned board = boards.computeIfAbsent(name, absent -> new Pinned());
        for (Notice post : posts) {
            board.ends.put(post.name(), new Notice(post.name(), post.text(), now + post.millis()));
            board.version = version;
        }
        board.ends.values().removeIf(notice -> notice.millis() <= now);
        return new Board(
                board.ends.isEmpty() ? 0 : board.version,
                board.ends.values().stream()
                        .filter(notice -> board.version != known)
                        .map(notice -> new Notice(notice.name(), notice.text(), notice.millis() - now))
                        .toList());
    }

    private static final class Pinned {
        final Map<String, Notice> ends = new HashMap<>();
        long version;
    }

    private final class Connection implements Backend {
        private final String namespace;

        Connection(String namespace) {
            this.namespace = namespace;
        }

        @Override
        public void connect() {
            if (failure != null) {
                throw failure;
            }
        }

        @Override
        public Object shard(Counter counter, String key) {
            return key;
        }

        @Override
        public CompletableFuture<Void> run(Object shard, List<Operation> batch) {
            if (!shard.toString().startsWith("probe")) {
                calls.add(batch);
            }
            return turn(shard).thenRun(() -> batch.forEach(operation -> apply(namespace, operation)));
        }

        @Override
        public boolean takesCallsInAnyOrder() {
            return anyOrder;
        }

        @Override
        public CompletableFuture<Integer> heartbeat(String node) {
            return turn("heartbeat").thenApply(nothing -> count(node));
        }

        @Override
        public CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known) {
            return turn("board").thenApply(nothing -> use(List.of(namespace, name), posts, version, known));
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
