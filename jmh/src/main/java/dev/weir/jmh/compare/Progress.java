package dev.weir.jmh.compare;

import dev.weir.jmh.report.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Keeps what the trials have given, and tells which one runs and how much time is left. */
final class Progress {
    /** The pace so far counts against this many seconds at the planned pace, so one slow start doesn't swing it. */
    private static final double INERTIA = 60;

    final List<Result> results = new ArrayList<>();
    final List<String> failures = new ArrayList<>();
    private final long start = System.nanoTime();
    private final double planned;
    private double done;

    Progress(double plannedSeconds) {
        planned = plannedSeconds;
    }

    void begin(String what, double plannedSeconds) {
        long left = Math.round((planned - done) * (elapsed().toSeconds() + INERTIA) / (done + INERTIA));
        System.out.printf("%3d%% %3d:%02d left  %s%n", (int) (100 * done / planned), left / 60, left % 60, what);
        done += plannedSeconds;
    }

    void measured(Result result) {
        results.add(result);
    }

    void failed(String why) {
        failures.add(why);
        System.out.println("FAILED: " + why);
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
