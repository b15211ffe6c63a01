package dev.weir.hazelcast;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.EntryProcessor;
import dev.weir.time.Crew;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends entry processors through an instance, and gives each a time limit, which Hazelcast's own are too long for. */
@SuppressWarnings("CollectionUndefinedEquality") // futures are told apart by identity
final class Session implements AutoCloseable {
    private static final long RESTART_PAUSE_MILLIS = 1000;

    private final Source source;
    private final ClusterSetup setup;
    private final long limitMillis;
    private final Crew crew = new Crew("weir-hazelcast", Thread::new);
    private final ScheduledExecutorService worker;
    private final Map<CompletableFuture<?>, Long> deadlines = new ConcurrentHashMap<>();

    /** Set when a client loses its cluster, since the one that it finds next may be new. */
    private final AtomicBoolean lost = new AtomicBoolean();

    private volatile Attachment attached;
    private volatile @Nullable RuntimeException unready;
    private volatile long clusterTimeOffset;

    @SuppressWarnings("FutureReturnValueIgnored") // both tasks run until close
    Session(Source source, ClusterSetup setup, Duration limit) throws InterruptedException {
        this.source = source;
        this.setup = setup;
        limitMillis = limit.toMillis();
        HazelcastInstance instance = source.instance();
        long asked = millis();
        learnTime(asked, setup.prepare(instance));
        // Two threads, because mend() blocks.
        worker = new ScheduledThreadPoolExecutor(2, crew, new ThreadPoolExecutor.DiscardPolicy());
        attached = attach(instance);
        worker.scheduleWithFixedDelay(this::expire, 250, 250, TimeUnit.MILLISECONDS);
        worker.scheduleWithFixedDelay(this::mend, 100, 100, TimeUnit.MILLISECONDS);
    }

    private Attachment attach(HazelcastInstance instance) {
        return new Attachment(instance, worker, () -> lost.set(true));
    }

    /** The cluster time at which a call that is sent now has had its time. */
    long limit() {
        return millis() + clusterTimeOffset + limitMillis;
    }

    /** Counts from when it was asked for, so that a slow reply can't make the next calls void too early. */
    void learnTime(long asked, long clusterTime) {
        clusterTimeOffset = clusterTime - asked;
    }

    static long millis() {
        return System.nanoTime() / 1_000_000;
    }

    <T extends @Nullable Object> CompletableFuture<T> submit(
            String key, EntryProcessor<String, Object, long[]> processor, Function<long[], T> reader) {
        RuntimeException cause = lost.get() ? disconnected() : unready;
        if (cause != null) {
            return CompletableFuture.failedFuture(cause);
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        deadlines.put(result, millis() + limitMillis);
        try {
            attached.invoker.submit(key, processor, (words, failure) -> finish(result, words, failure, reader));
        } catch (RuntimeException e) {
            fail(result, e);
        }
        return result;
    }

    private <T extends @Nullable Object> void finish(
            CompletableFuture<T> result,
            Supplier<long[]> words,
            @Nullable Throwable failure,
            Function<long[], T> reader) {
        if (failure != null) {
            fail(result, failure);
        } else if (deadlines.remove(result) != null) {
            try {
                result.complete(reader.apply(words.get()));
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        }
    }

    private void fail(CompletableFuture<?> result, Throwable cause) {
        if (deadlines.remove(result) != null) {
            result.completeExceptionally(cause);
        }
    }

    private void expire() {
        long now = millis();
        deadlines.forEach((result, deadline) -> {
            if (now >= deadline) {
                fail(result, new TimeoutException("no answer from Hazelcast in " + limitMillis + " ms"));
            }
        });
    }

    /** No call goes out until this has succeeded, or a new cluster would create the map in the wrong format. */
    private void mend() {
        if (lost.get()) {
            unready = disconnected();
            lost.set(false);
        }
        boolean stopped = !attached.isRunning();
        if (stopped && unready == null) {
            unready = new IllegalStateException("the Hazelcast instance has shut down");
        }
        if (unready == null) {
            return;
        }
        try {
            if (stopped) {
                Thread.sleep(RESTART_PAUSE_MILLIS);
            }
            HazelcastInstance instance = stopped ? source.instance() : attached.instance;
            long asked = millis();
            learnTime(asked, setup.prepare(instance));
            if (stopped) {
                attached = attach(instance);
            }
            unready = null;
        } catch (RuntimeException e) {
            unready = e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static RuntimeException disconnected() {
        return new IllegalStateException("the connection to the Hazelcast cluster is lost");
    }

    @Override
    public void close() {
        worker.shutdownNow();
        crew.join();
        unready = new IllegalStateException("the store is closed");
        deadlines.keySet().forEach(result -> fail(result, new IllegalStateException("the store is closed")));
        attached.close();
    }

    /** Gives the instance, and is asked again if that shuts down. */
    @FunctionalInterface
    interface Source {
        HazelcastInstance instance() throws InterruptedException;
    }
}
