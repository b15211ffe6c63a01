package dev.weir.servertests.soak;

import java.util.concurrent.Callable;

/** Prints the table of checks. */
final class Results {
    private static final long PATIENCE_MILLIS = 30_000;

    private boolean passed = true;

    void check(String name, boolean holds, String measured) {
        passed &= holds;
        System.out.printf("%-4s  %-26s %s%n", holds ? "ok" : "FAIL", name, measured);
    }

    boolean passed() {
        return passed;
    }

    /** Unlike {@code Await}, lets the run go on if the condition never holds. */
    static boolean soon(Callable<Boolean> condition) throws Exception {
        long start = System.currentTimeMillis();
        while (!condition.call()) {
            if (System.currentTimeMillis() - start > PATIENCE_MILLIS) {
                return false;
            }
            Thread.sleep(250);
        }
        return true;
    }
}
