package dev.weir.load;

import dev.weir.key.Key;
import dev.weir.time.Pace;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Lets so many requests of a key work at once on this node, and queues a few more in order. Idle keys take no room. */
final class Bulkhead {
    private IntSupplier cap = () -> 0;
    private int queue;
    private final Map<Key, Lane> lanes = new HashMap<>();

    /** Waiters that have their permit and are yet to be told, by the one thread that is {@code waking} them. */
    private final Queue<CompletableFuture<Void>> due = new ArrayDeque<>();

    private boolean waking;

    /** Those at work stay. Under a higher cap, those that wait start with the next that leaves. */
    synchronized void resize(IntSupplier cap, int queue) {
        this.cap = cap;
        this.queue = queue;
    }

    synchronized int working() {
        return lanes.values().stream().mapToInt(lane -> lane.working).sum();
    }

    synchronized int waiting() {
        return lanes.values().stream().mapToInt(lane -> lane.waiting.size()).sum();
    }

    /** Tells whether the caller got a permit, which it must then {@link #leave} once. */
    CompletableFuture<Boolean> enter(Key key, long waitMicros, Pace pace) {
        CompletableFuture<Void> turn = new CompletableFuture<>();
        synchronized (this) {
            Lane lane = lanes.computeIfAbsent(key, unused -> new Lane());
            if (lane.waiting.isEmpty() && lane.working < cap.getAsInt()) {
                lane.working++;
                return CompletableFuture.completedFuture(true);
            }
            if (lane.waiting.size() >= queue || !pace.room().tryEnter()) {
                return CompletableFuture.completedFuture(false);
            }
            lane.waiting.add(turn);
        }
        return CompletableFuture.completedFuture(pace)
                .thenCompose(seated -> seated.until(turn, waitMicros))
                .handle((signalled, interrupted) -> {
                    pace.room().leave();
                    // The queue decides, not the signal: a turn can come just as the time runs out.
                    return !withdraw(key, turn);
                });
    }

    @SuppressWarnings("CollectionUndefinedEquality") // identity is meant
    private synchronized boolean withdraw(Key key, CompletableFuture<Void> turn) {
        Lane lane = lanes.get(key);
        return lane != null && lane.waiting.remove(turn);
    }

    void leave(Key key) {
        synchronized (this) {
            lanes.computeIfPresent(key, (unused, lane) -> {
                lane.working--;
                while (lane.working < cap.getAsInt() && !lane.waiting.isEmpty()) {
                    lane.working++;
                    due.add(lane.waiting.remove());
                }
                return lane.working == 0 ? null : lane;
            });
            // A waiter that has gone leaves again at once, and a long queue of those would overflow the stack.
            if (waking) {
                return;
            }
            waking = true;
        }
        for (CompletableFuture<Void> turn = nextDue(); turn != null; turn = nextDue()) {
            turn.complete(null);
        }
    }

    private synchronized @Nullable CompletableFuture<Void> nextDue() {
        waking = !due.isEmpty();
        return due.poll();
    }

    private static final class Lane {
        final Queue<CompletableFuture<Void>> waiting = new ArrayDeque<>(0);
        int working;
    }
}
