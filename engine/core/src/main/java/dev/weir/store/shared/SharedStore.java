package dev.weir.store.shared;

import dev.weir.report.Report;
import dev.weir.setting.RulesException;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.store.shared.Operation.Kind;
import dev.weir.time.Loop;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps counters in a {@link Backend} that nodes share, and carries on without it when it fails. */
@SuppressWarnings("FutureReturnValueIgnored") // the callbacks take the failures
public final class SharedStore implements Store {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMillis(500);

    private final Backend backend;
    private final KeyTexts texts;
    private final Deadlines deadlines;
    private final Health health;
    private final Refusals refusals = new Refusals(System::nanoTime);
    private final Fallback fallback;
    private final Cluster cluster;
    private final Contact contact;
    private final Loop ticker = new Loop("weir-deadlines", this::tick);
    private final AtomicBoolean closed = new AtomicBoolean();

    private SharedStore(String name, Backend backend, Store local, Duration timeout, StoreContext context) {
        this.backend = backend;
        texts = new KeyTexts(context.keyText());
        deadlines = new Deadlines(timeout, System::nanoTime);
        health = new Health(name, backend.address(), deadlines, context.log());
        Heartbeat heartbeat = new Heartbeat(backend, new Probes(backend, context.counters()), health, timeout);
        fallback = new Fallback(local, refusals, health, heartbeat::nodes);
        // A give-back may set out at the deadline, and take as long again.
        long hold = 2 * TimeUnit.MICROSECONDS.convert(timeout);
        Lanes lanes = new Lanes(backend, deadlines, health, new Spacing(System::nanoTime));
        cluster = new Cluster(lanes, deadlines, health, refusals, fallback, hold);
        contact = new Contact("weir-heartbeat", heartbeat, timeout, context.log());
    }

    /**
     * Tries the store once, and starts whether it is there or not.
     *
     * @param local keeps this node's share of the limits during an outage
     * @throws RulesException if the store can't work as it is set up
     */
    public static SharedStore open(String name, Backend backend, Store local, Duration timeout, StoreContext context) {
        SharedStore store = new SharedStore(name, backend, local, timeout, context);
        try {
            store.ticker.start();
            store.contact.start();
        } catch (RuntimeException | Error e) {
            store.close();
            throw e;
        }
        return store;
    }

    /** For the response cache, whose purges travel on the same connection. */
    public Backend backend() {
        return backend;
    }

    private Duration tick() {
        deadlines.tick();
        health.check();
        return deadlines.tickLength();
    }

    @Override
    public CompletableFuture<Outcome> decide(Claim[] claims, long patience) {
        return health.isUp() && refusals.recall(claims) ? Outcome.REFUSED.now() : ask(claims, patience, true);
    }

    @Override
    public CompletableFuture<Outcome> peek(Claim[] claims) {
        return ask(claims, 0, false);
    }

    private CompletableFuture<Outcome> ask(Claim[] claims, long patience, boolean charge) {
        if (!health.isUp()) {
            return fallback.decide(claims, patience, charge, System.nanoTime()).now();
        }
        return new Decision(cluster, claims, Part.split(claims, backend, texts), patience, charge).start();
    }

    @Override
    public CompletableFuture<Void> refund(Claim[] claims) {
        for (Claim claim : claims) {
            if (claim.source() == Claim.Source.FALLBACK) {
                fallback.refund(claim);
            }
        }
        Claim[] stored = Arrays.stream(claims)
                .filter(claim -> claim.source() == Claim.Source.STORE && claim.role() != Claim.Role.CHECK)
                .toArray(Claim[]::new);
        return change(Kind.REFUND, stored).exceptionally(lost -> null);
    }

    @Override
    public CompletableFuture<Void> reset(Claim[] claims) {
        fallback.reset(claims);
        return change(Kind.RESET, claims);
    }

    private CompletableFuture<Void> change(Kind kind, Claim[] claims) {
        Arrays.stream(claims).forEach(refusals::forget);
        if (!health.isUp()) {
            return CompletableFuture.failedFuture(health.unavailable());
        }
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<?>[] replies = Part.split(claims, backend, texts).stream()
                .map(part -> {
                    part.items()
                            .forEach(item -> item.set(0, 0, 0, 0, item.claim().stamp()));
                    return cluster.lanes().send(part.shard(), part.operation(kind), done::isDone);
                })
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(replies).whenComplete((nothing, failure) -> {
            if (failure == null) {
                done.complete(null);
            } else {
                done.completeExceptionally(health.unavailable());
            }
        });
        deadlines.watch(done, () -> done.completeExceptionally(health.unavailable()));
        return done;
    }

    @Override
    public void adopt(List<Counter> counters) {
        fallback.local().adopt(counters);
    }

    /** As {@link Backend#board}, but fails at once in an outage. */
    public CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known) {
        return health.isUp()
                ? backend.board(name, posts, version, known)
                : CompletableFuture.failedFuture(health.unavailable());
    }

    @Override
    public Report.Store status() {
        return health.status(
                fallback.nodes(),
                fallback.decisions(),
                evictions(),
                fallback.local().status().bytes());
    }

    @Override
    public long evictions() {
        return backend.evictions() + fallback.evictions();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            health.close();
            contact.stop();
            ticker.stop();
            deadlines.close();
            backend.close();
        }
    }
}
