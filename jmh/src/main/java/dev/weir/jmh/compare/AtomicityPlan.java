package dev.weir.jmh.compare;

import dev.weir.jmh.contender.Deployment;
import java.util.ArrayList;
import java.util.List;

/** The trials that count. They need no warm-up, so those of one store share a JVM. */
final class AtomicityPlan {
    private final Plan plan;
    private final String store;

    private AtomicityPlan(Plan plan, String store) {
        this.plan = plan;
        this.store = store;
    }

    static void addTo(Plan plan) {
        new AtomicityPlan(plan, "memory").add(List.of("bucket4j-caffeine", "tomcat-fast"), List.of("tomcat-exact"));
        new AtomicityPlan(plan, "redis").add(List.of("bucket4j-batching"), List.of("bucket4j", "rratelimiter"));
        new AtomicityPlan(plan, "hazelcast").add(List.of("bucket4j-batching"), List.of("bucket4j"));
    }

    private void add(List<String> peers, List<String> peersOfFullForm) {
        List<String> limiters = new ArrayList<>(Plan.WEIRS);
        limiters.addAll(peers);
        if (plan.full) {
            limiters.addAll(peersOfFullForm);
        }
        for (String limiter : limiters) {
            for (int threads : plan.full ? List.of(64, 32, 16, 8, 4, 2, 1) : List.of(64, 1)) {
                // The first meets a cold JVM, and needs longer to reach the limit.
                race("Overshoot.race -t " + threads, limiter, threads == 64 && limiter.equals(limiters.get(0)) ? 4 : 1);
            }
            if (plan.full || limiter.equals("weir-sliding-window")) {
                race("Overshoot.race -t 64 -p keys=8 -p nodes=4", limiter, 1);
            }
            if (Deployment.isWeir(limiter)) {
                race("TwoLimits.race -t 64", limiter, 1);
            }
            spans(limiter);
        }
        // In memory, the control is caught only when two threads run its few instructions at the same moment.
        race("Overshoot.race -t 64", Deployment.CONTROL, 4);
    }

    private void race(String benchmark, String limiter, int length) {
        double seconds = plan.full ? 2 : store.equals("memory") ? 0.2 : 0.35;
        add(benchmark, limiter, new Timing(0, 0, 1, length * seconds, 0.4));
    }

    private void spans(String limiter) {
        // A quarter of the window at the same rate. Tomcat's limiters can't go below a second.
        int scale = plan.full || limiter.startsWith("tomcat") ? 4 : 1;
        // The exact one counts in whole seconds, and the fast one in powers of two.
        int millis = limiter.equals("tomcat-exact") ? 1000 : 256 * scale;
        double window = millis / 1000.0;
        String spans = "Spans.audit -p millis=" + millis + " -p limit=";
        add(spans + 25 * scale + " -p load=edge", limiter, new Timing(0, 0, 1, 1.8 * window, 0.3));
        add(spans + 25 * scale + " -p load=steady", limiter, new Timing(0, 0, 1, 3.5 * window, 0.3));
        if (plan.full) {
            // The load is 90% of this limit.
            add(spans + "340 -p load=steady", limiter, new Timing(0, 0, 1, 3.5 * window, 0.3));
        }
    }

    private void add(String benchmark, String limiter, Timing timing) {
        plan.add(
                "atomicity",
                "atomicity on " + store,
                benchmark + " -p store=" + store + " -p limiter=" + limiter,
                timing,
                0);
    }
}
