package dev.weir.cli.rules;

import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.cli.text.Words;
import dev.weir.key.Key;
import dev.weir.rule.Budget;
import dev.weir.rule.Limits;
import dev.weir.rule.Rates;
import dev.weir.rule.Tier;
import dev.weir.store.Claim;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gets at a rule's quotas, and spells them as a rules file would. */
public final class Quotas {
    private static final Key ANYONE = new Key(Key.Kind.GLOBAL, "*");

    private Quotas() {}

    public static List<Quota> of(Limits limits) {
        return Arrays.stream(limits.claims(ANYONE, 1))
                .filter(claim -> claim.role() != Claim.Role.CHECK)
                .map(claim -> claim.meter().quota())
                .toList();
    }

    public static Quota of(Budget budget) {
        return budget.spent().meters().get(0).quota();
    }

    /** Each tier's limits, and then everyone else's. */
    public static List<Limits> tiers(Rates rates) {
        return Stream.concat(rates.tiers().stream().map(Tier::limits), Stream.of(rates.otherwise()))
                .toList();
    }

    public static boolean anyIn(Rates rates) {
        return tiers(rates).stream().anyMatch(limits -> !of(limits).isEmpty());
    }

    /** What follows the slash of a rate. */
    public static String window(Window window) {
        String text = window.months() > 0 ? window.months() + "month" : Words.duration(window.micros());
        return text.replaceFirst("^1(?=\\D)", "");
    }

    public static String rate(Quota quota) {
        return quota.permits() + "/" + window(quota.window());
    }

    public static String text(Quota quota) {
        return rate(quota) + (quota.burst() == quota.permits() ? "" : " (burst " + quota.burst() + ")");
    }

    public static String text(Limits limits) {
        List<Quota> quotas = of(limits);
        return quotas.isEmpty()
                ? "unlimited"
                : quotas.stream().map(Quotas::text).collect(Collectors.joining(", "));
    }

    public static String text(Budget budget) {
        Quota quota = of(budget);
        return Words.duration(quota.permits() * Budget.UNIT_MICROS) + "/" + window(quota.window());
    }
}
