package dev.weir.servertests.harness;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Waits for what another process does. */
public final class Await {
    /** Only a failure takes this long, so it allows for a very busy machine. {@code -Dpatience=20} cuts it short. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        untilEmpty("unmet conditions", () -> condition.call() ? List.of() : List.of(what));
    }

    public static void untilEmpty(String what, Callable<List<String>> items) throws Exception {
        long start = System.nanoTime();
        for (List<String> left = items.call(); !left.isEmpty(); left = items.call()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("there are still " + what + ": " + left);
            }
            Thread.sleep(50);
        }
    }
}
