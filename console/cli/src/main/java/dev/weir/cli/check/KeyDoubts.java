package dev.weir.cli.check;

import dev.weir.cli.rules.Quotas;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keys that a client can get round, or use up for everyone. */
record KeyDoubts(Written written, Overlaps overlaps, List<Finding> found) {
    private static final Set<String> PROXY_HEADERS = Set.of(
            "header:x-forwarded-for",
            "header:forwarded",
            "header:x-real-ip",
            "header:cf-connecting-ip",
            "header:true-client-ip");

    void find() {
        Rule rule = written.rule();
        Optional<String> chosen = limitedKeys(rule)
                .flatMap(KeySpec::parts)
                .filter(KeyDoubts::isChosenByClient)
                .map(part -> part.kind().label())
                .findFirst();
        if (chosen.filter(PROXY_HEADERS::contains).isPresent()) {
            found.add(Finding.warning(
                    "address-header",
                    written.at("by", "login", "concurrency"),
                    "a client can write its own " + chosen.orElseThrow(),
                    "Count by ip, and name the proxy in 'trusted-proxies' and its header in 'proxy-header'."));
        } else if (chosen.isPresent() && !overlaps.isGuarded(rule, KeyDoubts::limitsEachClient)) {
            found.add(Finding.warning(
                    "rotatable-key",
                    written.at("by", "login", "concurrency"),
                    "a client can bring a new " + chosen.get() + " each time, and nothing limits its address",
                    "Add a rule with the same 'match', 'by: ip' and a generous limit."));
        } else if (Quotas.anyIn(rule.rates())
                && rule.rates().by().alternatives().stream().anyMatch(KeyDoubts::isShared)
                && !overlaps.isGuarded(rule, KeyDoubts::limitsEachClient)) {
            found.add(Finding.warning(
                    "shared-key",
                    written.at("by"),
                    "one client can use up this limit for everyone",
                    "Add a rule with the same 'match', 'by: ip' and a lower limit."));
        }
    }

    private static Stream<KeySpec> limitedKeys(Rule rule) {
        Stream.Builder<KeySpec> keys = Stream.builder();
        if (Quotas.anyIn(rule.rates()) || rule.load().budget() != null) {
            keys.add(rule.rates().by());
        }
        rule.defence().sides().stream()
                .filter(side -> !side.onlyIpv6() && !Quotas.of(side.limits()).isEmpty())
                .forEach(side -> keys.add(side.by()));
        if (rule.load().concurrency() != null) {
            keys.add(rule.load().concurrency().by());
        }
        return keys.build();
    }

    private static boolean limitsEachClient(Rule rule) {
        return limitedKeys(rule)
                .anyMatch(by -> by.parts().noneMatch(KeyDoubts::isChosenByClient)
                        && by.alternatives().stream().noneMatch(KeyDoubts::isShared));
    }

    private static boolean isShared(List<KeyPart> parts) {
        return parts.stream().allMatch(part -> part.isAlwaysPresent() && !part.isPersonal());
    }

    /** A session counts, since most applications give one to whoever asks. */
    private static boolean isChosenByClient(KeyPart part) {
        return switch (part.type()) {
            case HEADER, COOKIE, QUERY, PATH, FIELD, SESSION -> true;
            case IP, USER, ROUTE, GLOBAL, ATTRIBUTE -> false;
        };
    }
}
