package dev.weir.config;

import dev.weir.algorithm.Meter;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects a file's counters. One that an earlier file had gets the same index, and so keeps its states. */
final class CounterList {
    private final Map<String, Integer> indexes;
    private final List<Counter> all = new ArrayList<>();

    CounterList(Map<String, Integer> earlier) {
        indexes = new HashMap<>(earlier);
    }

    Counter add(String rule, List<Meter> meters, OnFailure onFailure) {
        int index = indexes.computeIfAbsent(Counter.nameOf(rule, meters), name -> indexes.size());
        Counter counter = new Counter(index, rule, meters, onFailure);
        all.add(counter);
        return counter;
    }

    List<Counter> all() {
        return List.copyOf(all);
    }

    Map<String, Integer> indexes() {
        return Map.copyOf(indexes);
    }
}
