package dev.weir.node;

import dev.weir.log.Log;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * What a node is started with, apart from its rules.
 *
 * @param namespace for a file that has none
 * @param maxWaiting likewise
 */
public record Setup(
        LongSupplier clock,
        Log log,
        Map<String, String> environment,
        String namespace,
        int maxWaiting,
        Optional<Object> storeClient) {}
