package dev.weir.store;

import dev.weir.report.Report;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps counters and decides on them, by its own clock.
 *
 * <p>No method blocks on a network. A future completes within the store's deadline, possibly on one of the store's
 * threads, and the store doesn't touch the claims after that. A call's claims are all on different counters.
 */
public interface Store extends AutoCloseable {

    /**
     * Charges all the claims or none, and fills in their readings. An outage is an outcome, never an exception.
     *
     * @param patience the longest delay, in microseconds, that the caller will sit out for a quota that queues
     */
    CompletableFuture<Outcome> decide(Claim[] claims, long patience);

    /** Answers as {@link #decide} would with no patience, but charges nothing. */
    CompletableFuture<Outcome> peek(Claim[] claims);

    /** Gives back the claims of an admitted decision. A refund that the store can't take is lost, never repeated. */
    CompletableFuture<Void> refund(Claim[] claims);

    /** Forgets the use of the claims' keys. Completes exceptionally if the store can't be reached. */
    CompletableFuture<Void> reset(Claim[] claims);

    /**
     * Makes ready for the counters of reloaded rules. Those of the rules before stay usable, for requests in flight.
     *
     * @throws IllegalArgumentException if there is no room for them; nothing has then changed
     */
    void adopt(List<Counter> counters);

    Report.Store status();

    /** Whether other nodes draw on the same counters. */
    default boolean isShared() {
        return true;
    }

    /** How many states that were still in use this node has dropped for lack of memory. */
    long evictions();

    @Override
    void close();
}
