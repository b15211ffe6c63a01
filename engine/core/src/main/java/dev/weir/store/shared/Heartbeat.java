package dev.weir.store.shared;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Keeps asking the store whether it is there and how many nodes share it. The list of nodes lies on one shard. While
 * that is away, the last count stands, and a write to any other shard shows that the store is there.
 */
final class Heartbeat implements Contact.Errand {
    private static final Duration LONGEST_INTERVAL = Duration.ofMillis(500);

    private final Backend backend;
    private final Probes probes;
    private final Health health;
    private final Duration interval;
    private final String node = UUID.randomUUID().toString();
    private volatile int nodes = 1;
    private int beatsWithFewer;

    Heartbeat(Backend backend, Probes probes, Health health, Duration timeout) {
        this.backend = backend;
        this.probes = probes;
        this.health = health;
        // Several in each deadline, so that one shard's silence isn't taken for the whole store's.
        Duration third = timeout.dividedBy(3);
        interval = third.compareTo(LONGEST_INTERVAL) < 0 ? third : LONGEST_INTERVAL;
    }

    /** How many nodes were last seen. */
    int nodes() {
        return nodes;
    }

    @Override
    public void connect() {
        backend.connect();
    }

    @Override
    public void run(Duration patience) throws InterruptedException, ExecutionException, TimeoutException {
        health.asked();
        CompletableFuture<Void> beat = backend.heartbeat(node).thenAccept(this::count);
        long headStart = patience.toNanos() / 4;
        try {
            beat.get(headStart, TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            List<CompletableFuture<Void>> tries = new ArrayList<>(List.of(beat));
            tries.addAll(probes.send());
            Race.firstSuccess(tries).get(patience.toNanos() - headStart, TimeUnit.NANOSECONDS);
        }
        health.up();
    }

    @Override
    public void failed(Throwable failure) {
        health.failed(failure);
        if (!health.isUp()) {
            health.down();
        }
    }

    @Override
    public Duration rest() {
        return interval;
    }

    /** The first node to reach a store that is back finds itself alone, so a lower count has to last. */
    private synchronized void count(int seen) {
        if (seen >= nodes || ++beatsWithFewer > Backend.NODE_LIFE.dividedBy(interval)) {
            nodes = Math.max(1, seen);
            beatsWithFewer = 0;
        }
    }
}
