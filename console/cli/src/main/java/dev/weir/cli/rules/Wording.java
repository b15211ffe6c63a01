package dev.weir.cli.rules;

import dev.weir.rule.Condition;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Limits;
import dev.weir.rule.Rates;
import java.util.List;
import java.util.stream.Collectors;

/** Keys and tiers, as a rules file has them. */
public final class Wording {
    private Wording() {}

    public static String of(KeySpec by) {
        return by.alternatives().stream().map(Wording::of).collect(Collectors.joining(" | "));
    }

    private static String of(List<KeyPart> parts) {
        return parts.stream().map(part -> part.kind().label()).collect(Collectors.joining(" + "));
    }

    /** Whom these limits of the rule are for, or nothing if it has no tiers. */
    public static String tier(Rates rates, Limits limits) {
        return rates.tiers().stream()
                .filter(tier -> tier.limits().equals(limits))
                .map(tier -> of(tier.when()))
                .findFirst()
                .orElse(rates.tiers().isEmpty() ? "" : "everyone else");
    }

    public static String of(Condition when) {
        if (when instanceof Condition.HasRole has) {
            return "role:" + has.role();
        }
        if (when instanceof Condition.HasAttribute has) {
            return "attribute:" + has.name();
        }
        return when instanceof Condition.AttributeIs is ? "attribute:" + is.name() + "=" + is.value() : "user";
    }
}
