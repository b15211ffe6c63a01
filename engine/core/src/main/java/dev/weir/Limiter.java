package dev.weir;

import dev.weir.node.LimiterPost;
import dev.weir.node.LimiterSlot;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import dev.weir.time.WaitingRoom;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Limits work outside HTTP, as one entry under {@code limiters:} says. Each key has permits of its own; keys are
 * case-sensitive and may be of any length. A limiter is safe for any number of threads.
 *
 * <p>A call takes its whole cost from all of the limiter's windows, or nothing. A cost below 1, or above the limit or
 * burst so that it could never fit, is an {@link IllegalArgumentException}.
 */
public final class Limiter {
    private final LimiterSlot current;

    Limiter(LimiterSlot current) {
        this.current = current;
    }

    /** Takes one permit if it is there now. */
    public Result tryAcquire(String key) {
        return tryAcquire(key, 1);
    }

    /** Takes {@code cost} permits if they are there now. */
    public Result tryAcquire(String key, long cost) {
        return new Result(current.get().take(key, cost));
    }

    /** Takes one permit, waiting as {@link #acquire(String, long, Duration)} does. */
    public Result acquire(String key, Duration timeout) throws InterruptedException {
        return acquire(key, 1, timeout);
    }

    /**
     * Takes {@code cost} permits, waiting for them up to {@code timeout}. It is refused at once if they can't come in
     * time, or if {@code max-waiting} threads already wait. Only a leaky bucket serves waiting threads in order.
     *
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    public Result acquire(String key, long cost, Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        long patience = Math.max(0, TimeUnit.MICROSECONDS.convert(timeout));
        LimiterPost post = current.get();
        WaitingRoom room = post.engine.blocked();
        Claim[] claims = post.claims(key, cost);
        Outcome outcome = post.decide(claims);
        Result result = result(post, outcome, claims);
        if (result.allowed() || result.retryIn() > patience || !room.tryEnter()) {
            post.count(outcome, claims);
            return result;
        }
        post.counts.delayed.increment();
        try {
            while (true) {
                long left = Math.max(0, patience - (System.nanoTime() - start) / 1000);
                claims = post.claims(key, cost);
                outcome = post.store.decide(claims, left).join();
                result = result(post, outcome, claims);
                if (result.allowed()) {
                    WaitingRoom.sleep(Claims.delay(claims));
                    return result;
                }
                if (result.retryIn() > left) {
                    return result;
                }
                WaitingRoom.sleep(Claims.retryIn(claims) > 0 ? Claims.retryIn(claims) : result.retryIn());
            }
        } finally {
            room.leave();
            post.count(outcome, claims);
        }
    }

    /** Runs {@code task} on this thread if one permit is there now. */
    public Result run(String key, Runnable task) {
        return run(key, 1, task);
    }

    /** Runs {@code task} on this thread if {@code cost} permits are there now. They stay taken if it throws. */
    public Result run(String key, long cost, Runnable task) {
        Objects.requireNonNull(task, "task");
        Result result = tryAcquire(key, cost);
        if (result.allowed()) {
            task.run();
        }
        return result;
    }

    /** Tells whether one permit is there now, and takes nothing. */
    public Result peek(String key) {
        return peek(key, 1);
    }

    /** Tells whether {@code cost} permits are there now, and takes nothing. */
    public Result peek(String key, long cost) {
        LimiterPost post = current.get();
        Claim[] claims = post.claims(key, cost);
        return result(post, post.store.peek(claims).join(), claims);
    }

    /**
     * Gives the key all its permits back.
     *
     * @throws java.util.concurrent.CompletionException if a shared store can't be reached
     */
    public void reset(String key) {
        LimiterPost post = current.get();
        post.store.reset(post.claims(key, 1)).join();
    }

    private static Result result(LimiterPost post, Outcome outcome, Claim[] claims) {
        return new Result(post.summary(outcome, claims));
    }
}
