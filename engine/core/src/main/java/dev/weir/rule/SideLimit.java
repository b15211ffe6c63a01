package dev.weir.rule;

import org.jspecify.annotations.Nullable;

/**
 * A limit beside a rule's main one.
 *
 * @param distinct if present, the limit is on how many different values of this a key may use
 * @param onlyIpv6 whether it leaves IPv4 clients alone
 */
public record SideLimit(KeySpec by, Limits limits, @Nullable KeySpec distinct, boolean onlyIpv6, Sources sources) {

    /** Whose requests it counts. */
    public enum Sources {
        /** Everyone's, before the body can tell who is familiar. */
        ALL,

        /** Those with no {@link Mark}, which is all of them on a rule that sets none. */
        UNFAMILIAR,

        /** Those with only a {@link Mark#doubtful} one. */
        DOUBTFUL
    }
}
