package dev.weir.rule;

import dev.weir.store.Counter;
import org.jspecify.annotations.Nullable;

/**
 * How many requests of one key may be at work at once.
 *
 * @param min below {@code max} if each node is to find its own cap between the two
 * @param leases where the cluster's permits are kept, or null if the cap is for each node
 */
public record Concurrency(
        KeySpec by,
        int min,
        int max,
        int queue,
        long waitMicros,
        @Nullable Counter leases) {}
