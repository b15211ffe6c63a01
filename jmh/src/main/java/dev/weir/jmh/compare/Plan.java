package dev.weir.jmh.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which trials a form runs, and for how long. The quick form's must add up to about ten minutes, with {@link Wrk}. */
final class Plan {
    static final List<String> SECTIONS =
            List.of("atomicity", "memory", "redis", "hazelcast", "rules", "requests", "features");
    static final List<String> WEIRS = Stream.of(
                    "token-bucket", "sliding-window", "sliding-log", "fixed-window", "leaky-bucket")
            .map(algorithm -> "weir-" + algorithm)
            .toList();

    /** Added to a speed trial for its percentiles, which JMH measures in a mode of their own. */
    static final String SAMPLED = " -bm sample";

    final boolean full;
    private final Form form;
    private final List<Trial> trials = new ArrayList<>();

    Plan(Form form) {
        this.form = form;
        full = form == Form.FULL;
        AtomicityPlan.addTo(this);
        MemoryPlan.addTo(this);
        StorePlan.addTo(this);
        RequestPlan.addTo(this);
    }

    /** Takes tags with spaces between them. A trial that is already planned only gains the tags. */
    void add(String tags, String jvm, String what, Timing timing, double coldStart) {
        List<String> all = new ArrayList<>(List.of(tags.split(" ")));
        for (int i = 0; i < trials.size(); i++) {
            Trial known = trials.get(i);
            if (known.what().equals(what)) {
                all.addAll(known.tags());
                trials.set(i, new Trial(all, known.jvm(), what, known.timing(), known.coldStart()));
                return;
            }
        }
        trials.add(new Trial(all, jvm, what, timing, coldStart));
    }

    void fork(String tags, String what, Timing timing) {
        add(tags, "forks", what, timing, 0);
    }

    /** The trials with any of these tags, or all for none, by JVM. */
    List<List<Trial>> batches(Collection<String> only) {
        Map<String, List<Trial>> batches = new LinkedHashMap<>();
        for (Trial trial : trials) {
            if (only.isEmpty() || !Collections.disjoint(only, trial.tags())) {
                List<Trial> batch = batches.computeIfAbsent(trial.jvm(), jvm -> new ArrayList<>());
                Timing timing = trial.timing();
                if (batch.isEmpty() || timing.forks() > 0) {
                    timing = timing.withWarmUp(timing.warmUp() + trial.coldStart());
                }
                timing = batch.isEmpty() ? timing.plusOverhead(trial.jvm().contains("hazelcast") ? 5 : 1) : timing;
                batch.add(trial.with(form == Form.SMOKE ? timing.cutShort() : timing));
            }
        }
        return List.copyOf(batches.values());
    }
}
