package dev.weir.jmh.compare;

import dev.weir.jmh.contender.Deployment;
import java.util.ArrayList;
import java.util.List;

/**
 * Speed on the shared stores. Their clients take many seconds to compile, so in the quick form the trials that go
 * through one client share a JVM. Weir never shares one with a peer.
 */
final class StorePlan {
    private static final String BUCKET = "weir-token-bucket";
    private static final String BATCHING = "bucket4j-batching";
    private static final String MANY = " -t 64 -p keys=10000";
    private static final String HOT = " -t 64 -p keys=1";
    private static final String REFUSED = " -p outcome=refused";

    private final Plan plan;
    private final String store;

    private StorePlan(Plan plan, String store) {
        this.plan = plan;
        this.store = store;
    }

    static void addTo(Plan plan) {
        StorePlan redis = new StorePlan(plan, "redis");
        redis.common(List.of("bucket4j-redisson-batching", "rratelimiter"));
        for (String limiter : List.of(BUCKET, "rratelimiter")) {
            redis.add(" redis-1", limiter, " -t 1 -p keys=10000");
        }
        for (String limiter : plan.full
                ? List.of(BUCKET, BATCHING, "bucket4j-redisson-batching", "rratelimiter")
                : List.of(BUCKET, BATCHING)) {
            redis.add("", "redis-1ms", limiter, MANY);
            if (plan.full) {
                redis.add("", "redis-1ms", limiter, HOT);
                redis.add("", "redis-1ms", limiter, MANY + Plan.SAMPLED);
            }
        }
        new StorePlan(plan, "hazelcast").common(List.of());
    }

    private void common(List<String> otherPeers) {
        String row = " " + store + "-64";
        List<String> limiters = new ArrayList<>(List.of(BUCKET, BATCHING));
        limiters.addAll(otherPeers);
        if (plan.full) {
            limiters.add("bucket4j");
        }
        for (String limiter : limiters) {
            add(row, limiter, MANY);
            add(row, limiter, HOT);
            if (limiter.equals(BUCKET)) {
                // Comes first because 64 threads that never block leave the compiler almost no time.
                add(" refusals", limiter, " -t 1 -p keys=1" + REFUSED);
            }
            add(" refusals", limiter, HOT + REFUSED);
            if (plan.full || !otherPeers.contains(limiter)) {
                add("", limiter, MANY + Plan.SAMPLED);
            }
        }
        // With many keys there is nothing to batch.
        add(row, "bucket4j", MANY);
        for (String limiter : plan.full ? Plan.WEIRS : List.of("weir-sliding-window")) {
            add("", limiter, MANY);
        }
    }

    private void add(String rows, String limiter, String load) {
        add(rows, store, limiter, load);
    }

    private void add(String rows, String where, String limiter, String load) {
        String client =
                Deployment.isWeir(limiter) ? "weir" : limiter.matches("bucket4j(-batching)?") ? "bucket4j" : "redisson";
        Timing timing = plan.full
                ? new Timing(rows.isEmpty() ? 1 : 3, 8, 5, 1, store.equals("redis") ? 3 : 7)
                : load.endsWith(Plan.SAMPLED) ? new Timing(0, 0.7, 1, 1, 1) : new Timing(0, 1.4, 5, 0.3, 1);
        String what = "ClusterSpeed.decide -prof gc -p store=" + where + " -p limiter=" + limiter + load;
        plan.add(store + rows, client + " on " + store, what, timing, store.equals("redis") ? 9 : 10);
    }
}
