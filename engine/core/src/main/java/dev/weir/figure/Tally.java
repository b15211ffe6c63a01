package dev.weir.figure;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums by name, for the heaviest of any number of names. When it is full it drops the lighter half, so a sum is never
 * too high, and a name that stays in the heavier half loses nothing.
 */
final class Tally<V> {
    static final int CAPACITY = 1000;

    private final Map<String, V> sums = new HashMap<>();
    private final BinaryOperator<V> plus;
    private final Comparator<V> heaviestFirst;

    Tally(BinaryOperator<V> plus, ToDoubleFunction<V> weight) {
        this.plus = plus;
        heaviestFirst = Comparator.comparingDouble(weight).reversed();
    }

    void add(String name, V value) {
        if (sums.size() >= CAPACITY && !sums.containsKey(name)) {
            sums.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue(heaviestFirst))
                    .skip(CAPACITY / 2)
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(sums::remove);
        }
        sums.merge(name, value, plus);
    }

    void removeIf(Predicate<V> which) {
        sums.values().removeIf(which);
    }

    @Nullable
    V get(String name) {
        return sums.get(name);
    }

    /** The heaviest of this tally and a later one together. */
    List<V> top(Tally<V> later, int most) {
        Map<String, V> both = new HashMap<>(sums);
        later.sums.forEach((name, value) -> both.merge(name, value, plus));
        return both.values().stream().sorted(heaviestFirst).limit(most).toList();
    }

    Stream<V> values() {
        return sums.values().stream();
    }
}
