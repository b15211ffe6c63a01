package dev.weir.time;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Asks a store again and again, for something that another node may give back and can't announce. */
public final class Retry {
    private static final long FIRST_PAUSE = 4000;
    private static final long LONGEST_PAUSE = 64_000;

    private Retry() {}

    /** Repeats {@code attempt} while the result is {@code busy}, for up to {@code micros} and if there is a seat. */
    public static <T> CompletableFuture<T> whileBusy(
            CompletableFuture<T> first,
            Supplier<CompletableFuture<T>> attempt,
            Predicate<T> busy,
            long micros,
            WaitingRoom room,
            Pace pace) {
        return first.thenCompose(result -> {
            if (micros <= 0 || !pace.passesTime() || !busy.test(result)) {
                return first;
            }
            long deadline = System.nanoTime() + micros * 1000;
            // In a replay the pauses take no real time, so they count too.
            AtomicLong left = new AtomicLong(micros);
            LongFunction<CompletableFuture<T>> later = pause -> {
                left.addAndGet(-pause);
                return pace.sleep(pause).thenCompose(unused -> attempt.get());
            };
            Predicate<T> goesOn = next -> busy.test(next) && left.get() > 0 && System.nanoTime() - deadline < 0;
            return room.seated(() -> again(later, goesOn, FIRST_PAUSE), first);
        });
    }

    private static <T> CompletableFuture<T> again(
            LongFunction<CompletableFuture<T>> later, Predicate<T> goesOn, long firstPause) {
        // A loop while the futures are complete: at a blocking pace, recursion would grow the stack with each try.
        for (long pause = firstPause; ; pause = longer(pause)) {
            CompletableFuture<T> tried = later.apply(ThreadLocalRandom.current().nextLong(pause / 2, pause));
            if (!tried.isDone() || tried.isCompletedExceptionally() || !goesOn.test(tried.join())) {
                long next = longer(pause);
                return tried.thenCompose(result -> goesOn.test(result) ? again(later, goesOn, next) : tried);
            }
        }
    }

    private static long longer(long pause) {
        return Math.min(2 * pause, LONGEST_PAUSE);
    }
}
