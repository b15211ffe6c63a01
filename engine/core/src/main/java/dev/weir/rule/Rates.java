package dev.weir.rule;

import java.util.List;

/**
 * How often a rule lets a key through.
 *
 * @param otherwise the limits for requests that no tier applies to
 * @param preflight the limits for CORS preflights from one address, which are counted apart from calls
 */
public record Rates(KeySpec by, List<Tier> tiers, Limits otherwise, Limits preflight, long cost) {

    public Limits limitsFor(Caller caller) {
        for (Tier tier : tiers) {
            if (tier.when().holds(caller.identity())) {
                return tier.limits();
            }
        }
        return otherwise;
    }
}
