package dev.weir.store.shared;

import dev.weir.key.Key;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Looks for any shard that takes writes. A probe is a refund to a key that nobody charges: a store treats it as a write,
 * but is left with no count.
 */
final class Probes {
    private static final int KEYS = 64;
    private static final int AT_ONCE = 8;

    private final Backend backend;
    private final List<Counter> counters;

    /** A round starts with a key that answered in the last, or else moves on to others. */
    private volatile int first;

    Probes(Backend backend, List<Counter> counters) {
        this.backend = backend;
        this.counters = counters;
    }

    /** Sends a round, unless the store has only one shard. */
    List<CompletableFuture<Void>> send() {
        if (counters.isEmpty()) {
            return List.of();
        }
        int start = first;
        first = (start + AT_ONCE) % KEYS;
        Map<Object, Integer> shards = new HashMap<>();
        for (int i = start; i < start + AT_ONCE; i++) {
            shards.put(backend.shard(counters.get(0), key(i % KEYS)), i % KEYS);
        }
        return shards.size() == 1
                ? List.of()
                : shards.entrySet().stream()
                        .map(entry -> send(entry.getKey(), entry.getValue()))
                        .toList();
    }

    private CompletableFuture<Void> send(Object shard, int number) {
        Counter counter = counters.get(0);
        Claim claim = new Claim(counter, counter.meters().get(0), new Key(Key.Kind.IP, ""), 1);
        Operation refund = new Operation(Operation.Kind.REFUND, List.of(new Item(claim, key(number))), 0, 0);
        return backend.run(shard, List.of(refund)).thenRun(() -> first = number);
    }

    private static String key(int number) {
        return "probe-" + number;
    }
}
