package dev.weir.servertests.harness;

import java.time.Duration;

/** For steps whose outcome is only promised if they are quick, on a machine that may stall. */
public final class Stalls {
    private static final int ROUNDS = 3;

    private Stalls() {}

    /** Steps that share no state with an earlier round. */
    public interface Steps {
        void run(int round) throws Exception;
    }

    /** Repeats steps that failed, but only if they took so long that the failure proves nothing. */
    public static void repeatIfSlowerThan(Duration margin, Steps steps) throws Exception {
        for (int round = 1; ; round++) {
            long start = System.nanoTime();
            try {
                steps.run(round);
                return;
            } catch (AssertionError failure) {
                if (round == ROUNDS || System.nanoTime() - start < margin.toNanos()) {
                    throw failure;
                }
            }
        }
    }
}
