package dev.weir.config;

import dev.weir.algorithm.Quota;
import dev.weir.rule.Condition;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A rule's {@code tiers} and {@code limit}, as read.
 *
 * @param quotas those for each condition, and last those for everyone else
 */
record TierList(List<Condition> conditions, List<List<Quota>> quotas) {
    /** Preflights carry no credentials, so an address's allowance must serve all the users behind it. */
    private static final int PREFLIGHT_FACTOR = 10;

    /** Takes the rates for a rule that states none. */
    static TierList read(Block rule, QuotaReader reader, List<String> usual) {
        List<Condition> conditions = new ArrayList<>();
        List<List<Quota>> quotas = new ArrayList<>();
        for (Setting item : rule.get("tiers").map(Setting::nonEmptyList).orElse(List.of())) {
            if (quotas.size() > conditions.size()) {
                throw item.error("never applies, because the tier before it has no 'when'; put that one last");
            }
            Block tier = item.block("when", "limit", "burst");
            tier.get("when").ifPresent(when -> conditions.add(reachable(when, conditions)));
            quotas.add(reader.read(tier));
        }
        if (quotas.size() > conditions.size()) {
            rule.forbid("limit", "the last tier already covers everyone else; keep one of the two");
        } else if (rule.get("limit").isPresent()) {
            quotas.add(reader.read(rule));
        } else if (conditions.isEmpty()) {
            rule.forbid("burst", "this needs a 'limit'");
            quotas.add(reader.read(usual));
        } else {
            throw rule.require("tiers").error("end with a tier that has no 'when', for everyone else");
        }
        return new TierList(conditions, quotas);
    }

    private static Condition reachable(Setting when, List<Condition> earlier) {
        Condition condition = when.as(Condition::parse);
        if (earlier.stream().anyMatch(condition::implies)) {
            throw when.error("never applies, because an earlier tier takes all its requests; move it up");
        }
        return condition;
    }

    /** A multiple of the most generous tier. */
    List<Quota> forPreflights() {
        return quotas.stream()
                .filter(tier -> !tier.isEmpty())
                .max(Comparator.comparingDouble(TierList::steadyRate))
                .orElse(List.of())
                .stream()
                .map(quota -> new Quota(
                        quota.algorithm(), scaled(quota.permits()), quota.window(), scaled(quota.burst()), false))
                .toList();
    }

    private static double steadyRate(List<Quota> tier) {
        return tier.stream()
                .mapToDouble(quota -> (double) quota.permits() / quota.window().micros())
                .min()
                .orElseThrow();
    }

    private static long scaled(long permits) {
        return Math.min(permits * PREFLIGHT_FACTOR, Quota.MAX_PERMITS);
    }
}
