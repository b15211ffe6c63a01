package dev.weir;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntPredicate;

/** Many threads that start at the same moment. */
public final class Crowd {
    private Crowd() {}

    /** Counts the attempts that succeed. Each attempt gets a number of its own. */
    public static int count(int threads, int attemptsEach, IntPredicate attempt) throws Exception {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Callable<Integer>> tasks = new ArrayList<>();
        for (int t = 0; t < threads; t++) {
            int first = t * attemptsEach;
            tasks.add(() -> {
                start.await();
                int successes = 0;
                for (int i = 0; i < attemptsEach; i++) {
                    successes += attempt.test(first + i) ? 1 : 0;
                }
                return successes;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            int total = 0;
            for (Future<Integer> result : pool.invokeAll(tasks)) {
                total += result.get();
            }
            return total;
        } finally {
            pool.shutdownNow();
        }
    }
}
