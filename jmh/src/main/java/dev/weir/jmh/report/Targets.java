package dev.weir.jmh.report;

import dev.weir.jmh.report.Target.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The project's speed targets, each as a ratio within one run. */
public final class Targets {
    public static final List<String> ROWS = List.of(
            "memory-100k",
            "memory-windows",
            "memory-hot",
            "redis-64",
            "redis-1",
            "hazelcast-64",
            "refusals",
            "filter",
            "wrk");

    private static final String BUCKET = "weir-token-bucket";
    private static final String ANY_PEER = "(?!weir).*";
    private static final double MOST_BYTES = 40;

    private final Results results;
    private final List<Target> all = new ArrayList<>();

    private Targets(Results results) {
        this.results = results;
    }

    static List<Target> judge(Results results) {
        Targets targets = new Targets(results);
        // Each memory target must hold for one thread and for one on each core.
        Set<Integer> threads = new TreeSet<>(List.of(1));
        results.of("MemorySpeed", "").stream()
                .map(result -> Integer.valueOf(result.param("threads")))
                .filter(count -> count == Runtime.getRuntime().availableProcessors())
                .forEach(threads::add);
        threads.forEach(targets::memory);
        targets.footprint();
        targets.stores();
        targets.filter();
        targets.wrk("tomcat", "filter");
        targets.wrk("tomcat", "valve");
        targets.wrk("jetty", "handler");
        return targets.all.stream()
                .sorted(Comparator.comparing(target -> ROWS.indexOf(target.row())))
                .toList();
    }

    private void memory(int threads) {
        String on = ", " + Loads.threads("" + threads);
        String load = "shape=uniform outcome=admitted threads=" + threads;
        Load many = new Load(
                "memory-100k",
                "Memory, 100k keys, token bucket" + on,
                "MemorySpeed",
                load + " windows=1 keys=100000",
                BUCKET);
        faster(many, 2, "2x the fastest of Tomcat and Guava", "tomcat-.*|guava");
        faster(many, 5, "5x Bucket4j in Caffeine", "bucket4j-caffeine");
        Load three = new Load(
                "memory-windows",
                "Memory, 100k keys, default algorithm, three windows" + on,
                "MemorySpeed",
                load + " windows=3 keys=100000",
                "weir-sliding-window");
        faster(three, 2, "2x Bucket4j in a map", "bucket4j-map");
        Load hot =
                new Load("memory-hot", "Memory, one hot key" + on, "MemorySpeed", load + " windows=1 keys=1", BUCKET);
        faster(hot, 2, "2x Bucket4j in Caffeine", "bucket4j-caffeine");
        faster(hot, 1, "level with the fastest unbounded peer", "tomcat-.*|guava|bucket4j-map");
    }

    private void footprint() {
        Optional<Outcome> outcome = results.first("Footprint", "keys=100000 shape=uniform limiter=" + BUCKET)
                .map(weir -> Figure.exactly(weir.counter("bytesPerKey")))
                .map(bytes -> new Outcome(
                        bytes,
                        "the goal",
                        Figure.exactly(MOST_BYTES),
                        "B",
                        Figure.exactly(MOST_BYTES).over(bytes)));
        add("memory-100k", "Memory, 100k keys, token bucket", "at most 40 bytes a key", 1, outcome);
    }

    private void stores() {
        String many = " outcome=admitted threads=64 keys=10000";
        String hot = " outcome=admitted threads=64 keys=1";
        String flood = " outcome=refused threads=64 keys=1";
        onStore("redis-64", "Redis, 64 threads, admitted, 10k keys", "store=redis" + many, 2);
        onStore("redis-64", "Redis, 64 threads, admitted, one hot key", "store=redis" + hot, 2);
        Load alone = new Load(
                "redis-1", "Redis, one thread", "ClusterSpeed", "store=redis outcome=admitted threads=1", BUCKET);
        faster(alone, 1, "level with RRateLimiter", "rratelimiter");
        onStore("hazelcast-64", "Hazelcast, 64 threads, admitted, one hot key", "store=hazelcast" + hot, 2);
        onStore("hazelcast-64", "Hazelcast, 64 threads, admitted, 10k keys", "store=hazelcast" + many, 1.3);
        onStore("refusals", "Redis, a flood of refusals", "store=redis" + flood, 50);
        onStore("refusals", "Hazelcast, a flood of refusals", "store=hazelcast" + flood, 50);
    }

    private void onStore(String row, String work, String conditions, double least) {
        String goal = Double.toString(least).replace(".0", "") + "x the best peer";
        faster(new Load(row, work, "ClusterSpeed", conditions, BUCKET), least, goal, ANY_PEER);
    }

    private void faster(Load load, double least, String goal, String peers) {
        boolean memory = load.benchmark.equals("MemorySpeed");
        double scale = memory ? 1e-6 : 1e-3;
        Optional<Outcome> outcome = results.first(load.benchmark, load.conditions + " limiter=" + load.weir)
                .flatMap(weir -> results.fastest(load.benchmark, load.conditions + " limiter=" + peers)
                        .map(peer -> new Outcome(
                                weir.score().times(scale),
                                peer.who(),
                                peer.score().times(scale),
                                memory ? "M/s" : "k/s",
                                weir.score().over(peer.score()))));
        add(load.row, load.work, goal, least, outcome);
    }

    private void filter() {
        Optional<Outcome> outcome = added("weir-filter")
                .flatMap(weir -> added("bucket4j-filter")
                        // No filter takes less than no time.
                        .map(peer -> new Outcome(
                                weir,
                                "bucket4j-filter",
                                peer,
                                "ns added",
                                weir.mean() > 0 && peer.mean() > 0 ? peer.over(weir) : Figure.exactly(Double.NaN))));
        add(
                "filter",
                "A whole request through the filter",
                "half the added time of a Bucket4j filter (2x)",
                2,
                outcome);
    }

    private Optional<Figure> added(String guard) {
        return results.first("RequestSpeed", "server=tomcat feature=bucket guard=" + guard)
                .flatMap(results::added);
    }

    private void wrk(String server, String adapter) {
        Optional<Outcome> outcome = results.first("Wrk", "server=" + server + " guard=weir-" + adapter)
                .flatMap(weir -> results.first("Wrk", "server=" + server + " guard=none")
                        .map(bare -> new Outcome(
                                weir.score().times(1e-3),
                                "no limiter",
                                bare.score().times(1e-3),
                                "k/s",
                                results.share(weir).orElseThrow())));
        add(
                "wrk",
                Loads.name(server) + " under wrk, with the " + adapter,
                "95% of the throughput without Weir",
                0.95,
                outcome);
    }

    private void add(String row, String work, String goal, double least, Optional<Outcome> outcome) {
        all.add(new Target(row, work, goal, least, outcome.orElse(null)));
    }

    private record Load(String row, String work, String benchmark, String conditions, String weir) {}
}
