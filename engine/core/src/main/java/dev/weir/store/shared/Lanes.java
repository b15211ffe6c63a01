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
 * Joins callers. Whoever comes while a shard has a call in flight goes in the next. So a caller alone is sent at once, and
 * batches grow with the load.
 *
 * <p>The next call usually waits for the reply. Where the backend and the {@link Spacing} allow it, it leaves earlier,
 * unless an operation in flight must not {@linkplain Operation#mayBeOvertaken be overtaken}.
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
    private final Spacing spacing;
    private final AtomicInteger waiting = new AtomicInteger();

    /** A shard is here while it has a call in flight. A lane is touched only within a compute on its key. */
    private final Map<Object, Lane> lanes = new ConcurrentHashMap<>();

    Lanes(Backend backend, Deadlines deadlines, Health health, Spacing spacing) {
        this.backend = backend;
        this.deadlines = deadlines;
        this.health = health;
        this.spacing = spacing;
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
        Call next = new Call(shard);
        lanes.compute(shard, (key, known) -> {
            Lane lane = known == null ? new Lane() : known;
            lane.queue.add(rider);
            boolean due = known == null || (lane.fences == 0 && spacing.allowsAnother(lane.calls, lane.lastLeft));
            return due ? fill(next, lane) : lane;
        });
        start(next, null);
        return rider.reply();
    }

    /** Moves the first riders from the queue into the call. Returns the lane, unless that has no call in flight. */
    private @Nullable Lane fill(Call call, Lane lane) {
        call.isFence = !backend.takesCallsInAnyOrder();
        for (int items = 0; items < MAX_ITEMS && !lane.queue.isEmpty(); ) {
            Rider rider = lane.queue.remove();
            if (rider.abandoned().getAsBoolean()) {
                waiting.decrementAndGet();
            } else {
                call.riders.add(rider);
                call.isFence = call.isFence || !rider.operation().mayBeOvertaken();
                items += rider.operation().items().size();
            }
        }
        if (!call.riders.isEmpty()) {
            call.left = spacing.now();
            lane.lastLeft = call.left;
            lane.calls++;
            lane.fences += call.isFence ? 1 : 0;
        }
        return lane.calls == 0 ? null : lane;
    }

    private void start(Call call, @Nullable Operation model) {
        if (call.riders.isEmpty()) {
            return;
        }
        waiting.addAndGet(-call.riders.size());
        Trip trip = new Trip(call.riders, model);
        health.called();
        run(call.shard, trip).whenComplete((nothing, failure) -> {
            if (failure == null) {
                health.answered();
                spacing.answered(call.left);
                answered(call, trip);
            } else {
                health.failed(failure);
                moveOn(call, List.of(), null);
                call.riders.forEach(rider -> rider.finish(failure));
            }
        });
        // A call that is lost must not hold up the lane for longer than its own callers.
        deadlines.watch(call.over, () -> moveOn(call, List.of(), null));
    }

    private CompletableFuture<Void> run(Object shard, Trip trip) {
        try {
            return backend.run(shard, trip.batch());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void answered(Call call, Trip trip) {
        Operation model = trip.model();
        if (trip.batch().size() < SHORT_BATCH && (trip.isFolded() || lanes.size() > 1)) {
            // The store has little to do, or other lanes keep it busy. So the next call had better be full than early,
            // and those who wake may be in time for it.
            trip.finish();
            moveOn(call, trip.turnedBack(), model);
        } else {
            // The store works on the next batch while this one's callers wake.
            moveOn(call, trip.turnedBack(), model);
            trip.finish();
        }
    }

    /** Makes the lane's next call, the first time that it is asked. Later, those to go {@code again} have given up. */
    private void moveOn(Call ended, List<Rider> again, @Nullable Operation model) {
        if (!ended.over.complete(null)) {
            again.forEach(rider -> rider.finish(new TimeoutException()));
            return;
        }
        Call next = new Call(ended.shard);
        waiting.addAndGet(again.size());
        lanes.computeIfPresent(ended.shard, (key, lane) -> {
            for (int i = again.size() - 1; i >= 0; i--) {
                lane.queue.addFirst(again.get(i));
            }
            lane.calls--;
            lane.fences -= ended.isFence ? 1 : 0;
            return lane.fences == 0 ? fill(next, lane) : lane;
        });
        start(next, model);
    }

    private static final class Lane {
        final Deque<Rider> queue = new ArrayDeque<>(0);
        int calls;
        int fences;
        long lastLeft;
    }

    private static final class Call {
        final Object shard;
        final List<Rider> riders = new ArrayList<>(0);
        final CompletableFuture<Void> over = new CompletableFuture<>();
        long left;

        /** Whether no other call may leave while this one is in flight. */
        boolean isFence;

        Call(Object shard) {
            this.shard = shard;
        }
    }
}
