package dev.weir.servertests.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The run's clock, and the threads that repeat something until its end. */
final class Schedule {
    final long millis;
    private final long start = System.currentTimeMillis();
    private final List<CompletableFuture<Void>> threads = new ArrayList<>();

    Schedule(Duration length) {
        millis = length.toMillis();
    }

    long elapsed() {
        return System.currentTimeMillis() - start;
    }

    void say(String text) {
        long seconds = elapsed() / 1000;
        System.out.printf("%2d:%02d  %s%n", seconds / 60, seconds % 60, text);
    }

    /** Runs the step on a thread of its own at {@code first} and then every {@code period}, catching up when late. */
    void repeat(double first, double period, Step step) {
        Runnable rounds = () -> {
            try {
                for (int round = 0; first + round * period < millis && elapsed() < millis; round++) {
                    Thread.sleep(Math.max(0, (long) (first + round * period) - elapsed()));
                    step.run(round);
                }
            } catch (Exception e) {
                say("a thread of the soak has failed: " + e);
                throw new CompletionException(e);
            }
        };
        threads.add(CompletableFuture.runAsync(rounds, task -> new Thread(task).start()));
    }

    /** Throws what a step threw. */
    void awaitEnd() {
        threads.forEach(CompletableFuture::join);
    }

    interface Step {
        void run(int round) throws Exception;
    }
}
