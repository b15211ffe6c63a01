package dev.weir.store;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import java.util.List;

/**
 * The record of use for one rule and window, with a state for each key.
 *
 * @param index a small number that stands for its name on this node, across reloads
 * @param rule its rule's name, followed by {@code @} and a purpose for all but the main limit
 * @param meters the quotas that draw on it, one for each tier; all have the same algorithm and window
 * @param name names it within a namespace
 */
public record Counter(int index, String rule, List<Meter> meters, OnFailure onFailure, String name) {

    public Counter(int index, String rule, List<Meter> meters, OnFailure onFailure) {
        this(index, rule, meters, onFailure, nameOf(rule, meters));
    }

    /** The limit is no part of a name, so a changed limit keeps the use. */
    public static String nameOf(String rule, List<Meter> meters) {
        Quota quota = meters.get(0).quota();
        String name = rule + ':' + quota.algorithm();
        // The window of a ban or a roster only says how long things are kept, so they survive a change to it.
        return quota.algorithm().isRate() ? name + ':' + quota.window() : name;
    }
}
