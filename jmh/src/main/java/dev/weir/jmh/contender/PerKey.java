package dev.weir.jmh.contender;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** An unbounded map, for the peers that need an object for each key. */
final class PerKey {
    private PerKey() {}

    static <T> Function<String, T> of(Function<String, T> create) {
        Map<String, T> map = new ConcurrentHashMap<>();
        return key -> {
            // Asking first is faster, since computeIfAbsent locks the bin of a key that isn't the first in it.
            T known = map.get(key);
            return known != null ? known : map.computeIfAbsent(key, create);
        };
    }
}
