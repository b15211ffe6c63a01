package dev.weir.store.shared;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins callers. A shard has one call in flight, and whoever comes meanwhile goes in the next. So a caller alone is sent
 * at once, batches grow with the load, and a node's operations on one key keep their order.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the callbacks take the failures
final class Lanes {
    static final int MAX_WAITING = 65_536;

    /** Keeps one call from holding up the store's other clients. */
    static final int MAX_ITEMS = 256;

    /** Below so many operations, most of a call's cost is the call itself. */
    private static final int SHORT_BATCH = 16;

    private final Backend backend;
    private final Deadlines deadlines;
    private final Health health;
    private final AtomicInteger waiting = new AtomicInteger();

    /** A shard is here while it has a call in flight. A queue is touched only within a compute on its key. */
    private final Map<Object, Deque<Rider>> lanes = new ConcurrentHashMap<>();

    Lanes(Backend backend, Deadlines deadlines, Health health) {
        this.backend = backend;
        this.deadlines = deadlines;
        this.health = health;
    }

    /**
     * Sends the operation, unless it is {@code abandoned} by the time that its turn comes. The future may complete after
     * the deadline.
     */
    CompletableFuture<Void> send(Object shard, Operation operation, BooleanSupplier abandoned) {
        if (waiting.incrementAndGet() > MAX_WAITING) {
            waiting.decrementAndGet();
            Exception full = new RejectedExecutionException("over " + MAX_WAITING + " operations wait for the store");
            health.failed(full);
            return CompletableFuture.failedFuture(full);
        }
        Rider rider = new Rider(operation, abandoned, new CompletableFuture<>());
        List<Rider> alone = new ArrayList<>(0);
        lanes.compute(shard, (key, queue) -> {
            (queue == null ? alone : queue).add(rider);
            return queue == null ? new ArrayDeque<>(0) : queue;
        });
        if (!alone.isEmpty()) {
            call(shard, alone, null);
        }
        return rider.reply();
    }

    private void call(Object shard, List<Rider> riders, @Nullable Operation model) {
        waiting.addAndGet(-riders.size());
        Trip trip = new Trip(riders, model);
        // A call that is lost must not hold up the lane for longer than its own callers.
        CompletableFuture<Void> over = new CompletableFuture<>();
        health.called();
        run(shard, trip).whenComplete((nothing, failure) -> {
            if (failure == null) {
                health.answered();
                answered(shard, trip, over);
            } else {
                health.failed(failure);
                moveOn(shard, over, List.of(), null);
                riders.forEach(rider -> rider.finish(failure));
            }
        });
        deadlines.watch(over, () -> moveOn(shard, over, List.of(), null));
    }

    private CompletableFuture<Void> run(Object shard, Trip trip) {
        try {
            return backend.run(shard, trip.batch());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void answered(Object shard, Trip trip, CompletableFuture<Void> over) {
        Operation model = trip.model();
        if (trip.batch().size() < SHORT_BATCH && (trip.isFolded() || lanes.size() > 1)) {
            // The store has little to do, or other lanes keep it busy. So the next call had better be full than early,
            // and those who wake may be in time for it.
            trip.finish();
            moveOn(shard, over, trip.turnedBack(), model);
        } else {
            // The store works on the next batch while this one's callers wake.
            moveOn(shard, over, trip.turnedBack(), model);
            trip.finish();
        }
    }

    /** Makes the lane's next call, the first time that it is asked. Later, those to go {@code again} have given up. */
    private void moveOn(Object shard, CompletableFuture<Void> over, List<Rider> again, @Nullable Operation model) {
        if (!over.complete(null)) {
            again.forEach(rider -> rider.finish(new TimeoutException()));
            return;
        }
        List<Rider> riders = new ArrayList<>();
        waiting.addAndGet(again.size());
        lanes.computeIfPresent(shard, (key, queue) -> {
            for (int i = again.size() - 1; i >= 0; i--) {
                queue.addFirst(again.get(i));
            }
            for (int items = 0; items < MAX_ITEMS && !queue.isEmpty(); ) {
                Rider rider = queue.remove();
                if (rider.abandoned().getAsBoolean()) {
                    waiting.decrementAndGet();
                } else {
                    riders.add(rider);
                    items += rider.operation().items().size();
                }
            }
            return riders.isEmpty() ? null : queue;
        });
        if (!riders.isEmpty()) {
            call(shard, riders, model);
        }
    }
}
