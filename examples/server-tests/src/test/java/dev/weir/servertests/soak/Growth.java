package dev.weir.servertests.soak;

import java.util.ArrayList;
import java.util.List;

/** A node's heap after a full collection, and its threads: the second quarter of the run against the last. */
final class Growth {
    static final int SAMPLES = 40;

    private static final double MB = 1 << 20;

    /** In a full run, under 2 bytes for each key that a node sees between the two. */
    private static final double HEAP_SLACK = 4 * MB;

    /** A sample may catch a short-lived thread. */
    private static final int THREAD_SLACK = 2;

    private final Node node;
    private final List<Node.Vitals> samples = new ArrayList<>();

    Growth(Node node) {
        this.node = node;
    }

    String sample() throws Exception {
        Node.Vitals now = node.vitalsAfterGc();
        samples.add(now);
        return "%s %.1f MB (counters %.1f), %d threads, %d fallbacks"
                .formatted(
                        node.name,
                        now.number("heap") / MB,
                        now.number("bytes") / MB,
                        now.number("threads"),
                        now.number("fallbacks"));
    }

    void report(Results results) {
        long early = median("heap", 1);
        long late = median("heap", 3);
        long max = samples.get(0).number("maxHeap");
        results.check(
                "heap: " + node.name,
                late - early <= HEAP_SLACK && max <= 256 * MB,
                "%.1f MB early, %.1f MB late, of %.0f MB".formatted(early / MB, late / MB, max / MB));
        results.check(
                "threads: " + node.name,
                median("threads", 3) - median("threads", 1) <= THREAD_SLACK,
                "%d early, %d late".formatted(median("threads", 1), median("threads", 3)));
    }

    private long median(String figure, int quarter) {
        long[] values = samples.subList(samples.size() * quarter / 4, samples.size() * (quarter + 1) / 4).stream()
                .mapToLong(sample -> sample.number(figure))
                .sorted()
                .toArray();
        return values[values.length / 2];
    }
}
