package dev.weir.cli.check;

import dev.weir.algorithm.Quota;
import dev.weir.cli.rules.Quotas;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Limits;
import dev.weir.rule.Rates;
import dev.weir.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Limits that no client can reach, because another always refuses first. */
record LimitDoubts(Written written, Overlaps overlaps, List<Finding> found) {
    private static final Set<String> ONLY_A_LIMIT = Set.of("match", "except", "by", "limit", "mode");

    void find() {
        Rule rule = written.rule();
        List<Rule> around = overlaps.around(rule).stream()
                .filter(other -> Quotas.anyIn(other.rates()))
                .toList();
        if (!Quotas.anyIn(rule.rates())
                && !around.isEmpty()
                && ONLY_A_LIMIT.containsAll(written.setting().entries().keySet())) {
            found.add(Finding.warning(
                    "no-exemption",
                    written.at("limit"),
                    "'unlimited' exempts these requests from no other rule",
                    exempt(around.get(0))));
        }
        for (Limits limits : Quotas.tiers(rule.rates())) {
            List<Quota> quotas = Quotas.of(limits);
            for (Quota quota : quotas) {
                quotas.stream()
                        .filter(other -> Ceilings.keepsBelow(other, quota, 1))
                        .findFirst()
                        .map(other -> unreachable(quota, Quotas.text(other), "Lower it, or remove it."))
                        .or(() -> around.stream()
                                .flatMap(other -> keptBelow(quota, other).stream())
                                .findFirst())
                        .ifPresent(found::add);
            }
        }
    }

    private Optional<Finding> keptBelow(Quota quota, Rule other) {
        Rates mine = written.rule().rates();
        Rates theirs = other.rates();
        if (other.defence().success() != null || !theirs.tiers().isEmpty() || !takesIn(theirs.by(), mine.by())) {
            return Optional.empty();
        }
        return Quotas.of(theirs.otherwise()).stream()
                .filter(tight -> Ceilings.keepsBelow(tight, quota, (double) mine.cost() / theirs.cost()))
                .findFirst()
                .map(tight -> unreachable(quota, Quotas.text(tight) + " of '" + other.name() + "'", exempt(other)));
    }

    /** Whether requests that share a {@code narrow} key always share a {@code wide} one. */
    private static boolean takesIn(KeySpec wide, KeySpec narrow) {
        if (wide.parts().allMatch(part -> part.type() == KeyPart.Type.GLOBAL)) {
            return true;
        }
        // Each rule has routes of its own.
        if (wide.ipv6Prefix() > narrow.ipv6Prefix()
                || wide.parts().anyMatch(part -> part.type() == KeyPart.Type.ROUTE)) {
            return false;
        }
        return wide.alternatives().equals(narrow.alternatives())
                || (wide.alternatives().equals(List.of(KeySpec.STAND_IN))
                        && narrow.alternatives().stream().allMatch(parts -> parts.containsAll(KeySpec.STAND_IN)));
    }

    private Finding unreachable(Quota quota, String tighter, String fix) {
        return Finding.warning(
                "unreachable-limit",
                written.at("tiers", "limit", "login"),
                Quotas.text(quota) + " is never reached, because " + tighter + " refuses first",
                fix);
    }

    private static String exempt(Rule other) {
        return "Every rule that matches applies. To allow more here, add these routes to the 'except' of '"
                + other.name() + "'.";
    }
}
