package dev.weir.store;

import dev.weir.key.KeyText;
import dev.weir.log.Log;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * What a store is opened with, apart from its own settings.
 *
 * @param counters all that will be claimed until a reload
 * @param namespace keeps this application's counters apart from others' in a shared store
 * @param clock this node's time, in microseconds since the epoch
 */
public record StoreContext(List<Counter> counters, String namespace, KeyText keyText, LongSupplier clock, Log log) {}
