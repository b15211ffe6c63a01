package dev.weir.store.shared;

import dev.weir.store.Claim;
import java.util.List;

/**
 * The part of one call to the store that lies on one shard. Times are microseconds.
 *
 * @param items each on a different counter
 * @param patience the longest delay with which an item still fits
 * @param hold for how long a charge may yet be given back, or 0 if it is final
 */
public record Operation(Kind kind, List<Item> items, long patience, long hold) {

    /** False for a settlement: nobody waits for its reply, and yet the client's next request must find it done. */
    boolean mayBeOvertaken() {
        for (Item item : items) {
            if (item.role() == Claim.Role.FORCE) {
                return false;
            }
        }
        return kind == Kind.CHARGE || kind == Kind.PEEK;
    }

    public enum Kind {
        /**
         * Reads all the items, then, if all fit, charges all but the checks. With a {@code hold}, it also marks each charged state
         * as unsettled until at least that long from now.
         */
        CHARGE,

        /** Reads the items. */
        PEEK,

        /** Gives back each item's cost, booked under its {@link Item#stamp}. */
        REFUND,

        /** Deletes the items' states. */
        RESET
    }
}
