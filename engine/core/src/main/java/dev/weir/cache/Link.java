package dev.weir.cache;

import dev.weir.store.shared.Backend;
import java.time.Duration;

/**
 * The cache's way to other nodes.
 *
 * @param dedicated whether this is the {@code cache-store}, which the cache connects, fills and closes; otherwise it is
 *     the counters' store, and carries only purges
 * @param timeout the longest that a request waits for it
 */
public record Link(Backend backend, boolean dedicated, Duration timeout) {

    Shelf shelf() {
        return ((Shelf.Source) backend).shelf();
    }
}
