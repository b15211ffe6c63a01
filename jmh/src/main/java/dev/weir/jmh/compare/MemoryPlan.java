package dev.weir.jmh.compare;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Speed and size in memory. Each speed trial has forks of its own, so that no limiter's code shapes another's. */
final class MemoryPlan {
    private static final String BUCKET = "weir-token-bucket";
    private static final String WINDOW = "weir-sliding-window";
    private static final List<String> PEERS = List.of("tomcat-fast", "guava", "bucket4j-caffeine", "bucket4j-map");
    private static final int MANY = 100_000;

    private final Plan plan;
    private final Timing decisive;
    private final Timing other;

    private MemoryPlan(Plan plan) {
        this.plan = plan;
        other = plan.full ? new Timing(1, 3, 5, 1, 1.2) : new Timing(1, 1, 4, 0.2, 1.2);
        decisive = plan.full ? new Timing(3, 3, 5, 1, 1.2) : new Timing(1, 1.2, 5, 0.25, 1.2);
    }

    static void addTo(Plan plan) {
        MemoryPlan memory = new MemoryPlan(plan);
        memory.targets();
        memory.others();
        memory.footprints();
    }

    private void targets() {
        for (int threads : new TreeSet<>(List.of(1, Runtime.getRuntime().availableProcessors()))) {
            for (String limiter : with(List.of(BUCKET), PEERS)) {
                plan.fork("memory memory-hot", speed(limiter, 1, threads), decisive);
                if (plan.full || !limiter.equals("bucket4j-map")) {
                    plan.fork("memory memory-100k", speed(limiter, MANY, threads), decisive);
                }
            }
            for (String limiter : List.of(WINDOW, "bucket4j-map")) {
                // States go on growing for the first window.
                plan.fork(
                        "memory memory-windows",
                        speed(limiter, MANY, threads) + " -p windows=3",
                        decisive.withWarmUp(decisive.warmUp() + 1));
            }
        }
    }

    private void others() {
        Plan.WEIRS.forEach(limiter -> plan.fork("memory", speed(limiter, MANY, 1), other));
        plan.fork("memory", speed(WINDOW, 1, 1), other);
        for (String limiter : plan.full ? with(List.of(BUCKET, WINDOW), PEERS) : List.of(BUCKET, "guava")) {
            plan.fork("memory", speed(limiter, MANY, 1) + Plan.SAMPLED, other);
            plan.fork("memory", speed(limiter, MANY, 1) + " -p shape=skewed", other);
            plan.fork("memory", speed(limiter, MANY, 1) + " -p shape=long", other);
            plan.fork("memory", speed(limiter, 1, 1) + " -p outcome=refused", other);
            if (plan.full) {
                plan.fork("memory", speed(limiter, MANY, 64), other);
                plan.fork("memory", speed(limiter, 1, 64), other);
                plan.fork("memory", speed(limiter, 1, 64) + Plan.SAMPLED, other);
                plan.fork("memory", speed(limiter, 1_000_000, 1), other.plusOverhead(2));
            }
            if (plan.full || limiter.equals(BUCKET)) {
                plan.fork("memory", speed(limiter, 10_000_000, 1), other.plusOverhead(limiter.equals(BUCKET) ? 6 : 25));
            }
        }
    }

    private void footprints() {
        for (String limiter : with(Plan.WEIRS, PEERS)) {
            footprint(limiter.equals(BUCKET) ? "memory memory-100k" : "memory", limiter, MANY, "uniform");
        }
        for (String limiter : plan.full ? with(List.of(BUCKET, WINDOW), PEERS) : List.of(BUCKET, "guava")) {
            footprint("memory", limiter, MANY, "long");
        }
        if (plan.full) {
            footprint("memory", BUCKET, 10_000_000, "uniform");
        }
    }

    private void footprint(String tags, String limiter, int keys, String shape) {
        String what = "Footprint.fill -p limiter=%s -p keys=%d -p shape=%s".formatted(limiter, keys, shape);
        plan.add(tags, "footprints", what, new Timing(0, 0.1, 1, 0.1, 0.4 + keys / 1e6), 0);
    }

    private static String speed(String limiter, int keys, int threads) {
        return "MemorySpeed.decide -prof gc -t %d -p limiter=%s -p keys=%d".formatted(threads, limiter, keys);
    }

    private static List<String> with(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
