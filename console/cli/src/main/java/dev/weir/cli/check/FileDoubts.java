package dev.weir.cli.check;

import dev.weir.address.Address;
import dev.weir.address.Network;
import dev.weir.address.Networks;
import dev.weir.config.RulesFile;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Doubts about a file's own settings, and about those that its rules may set for themselves. */
record FileDoubts(RulesFile file, List<Finding> found) {

    void find() {
        Block settings = file.settings();
        addresses(settings, file.rules());
        store(settings, file.rules().rules());
        inheritable("mode")
                .filter(mode -> mode.text().equalsIgnoreCase("shadow"))
                .forEach(mode -> found.add(Finding.warning(
                        "shadow",
                        mode,
                        "shadow mode refuses nothing",
                        "Remove this line once the log shows that only the right requests would be refused.")));
        inheritable("ipv6-prefix")
                .filter(prefix -> Integer.parseInt(prefix.text().replace("/", "")) > 64)
                .forEach(prefix -> found.add(Finding.warning(
                        "narrow-prefix",
                        prefix,
                        "an IPv6 client usually holds a whole /64, and can change its address within that",
                        "Use 64 or less.")));
    }

    private Stream<Setting> inheritable(String name) {
        Stream<Setting> own = Stream.of("rules", "limiters")
                .flatMap(section -> file.settings().get(section).stream())
                .flatMap(section -> section.entries().values().stream())
                .flatMap(entry -> Stream.ofNullable(entry.entries().get(name)));
        return Stream.concat(file.settings().get(name).stream(), own);
    }

    private void addresses(Block settings, Rules rules) {
        if (settings.get("trusted-proxies").isEmpty()) {
            Optional<Setting> byAddress = rules.rules().stream()
                            .flatMap(Rule::keys)
                            .anyMatch(by -> by.parts().anyMatch(part -> part.type() == KeyPart.Type.IP))
                    ? settings.get("rules")
                    : Optional.empty();
            String fix = "List the proxies in 'trusted-proxies', or write 'trusted-proxies: none' if there are none.";
            if (holds(rules.allow(), "127.0.0.1")) {
                found.add(Finding.warning(
                        "unstated-proxies",
                        settings.require("allow"),
                        "behind a proxy on the same machine, this exempts every client",
                        fix));
            } else {
                byAddress.ifPresent(at -> found.add(Finding.warning(
                        "unstated-proxies", at, "behind a proxy or load balancer, all clients count as one", fix)));
            }
        }
        everyone("trusted-proxies", rules.proxies().trusted(), "any client can choose its own address");
        everyone("allow", rules.allow(), "no rule applies to anyone");
        everyone("deny", rules.deny(), "everyone gets 403, even those in 'allow'");
        settings.get("allow").stream()
                .flatMap(list -> list.list().stream())
                .forEach(item -> Stream.of(item.textOrEmpty().split("[,\\s]+", -1))
                        .filter(text -> !text.isEmpty() && !text.equalsIgnoreCase("none"))
                        .map(Network::parse)
                        .filter(network ->
                                Stream.of(network.first(), network.last()).allMatch(rules.deny()::contains))
                        .forEach(network -> found.add(Finding.warning(
                                "denied-allow",
                                item,
                                network + " is also in 'deny', which wins",
                                "Leave it out of the network in 'deny'."))));
    }

    /** Goes by addresses so far apart that no list of real networks holds them all. */
    private void everyone(String name, Networks networks, String effect) {
        if (holds(networks, "192.0.2.77", "203.0.113.77", "100.200.0.1")
                || holds(networks, "2001:db8::77", "3fff::77")) {
            found.add(Finding.warning(
                    "whole-internet",
                    file.settings().require(name),
                    "this is the whole internet, so " + effect,
                    "List only the networks that are meant."));
        }
    }

    private static boolean holds(Networks networks, String... addresses) {
        return Stream.of(addresses)
                .map(Address::parse)
                .allMatch(address -> address != null && networks.contains(address));
    }

    private void store(Block settings, List<Rule> rules) {
        boolean shared = settings.get("store")
                .map(store ->
                        store.isBlock() ? store.entries() : Map.of(store.text().toLowerCase(Locale.ROOT), store))
                .filter(kinds -> !kinds.containsKey("memory"))
                .isPresent();
        if (!shared && settings.get("store").isPresent()) {
            inheritable("on-failure")
                    .forEach(setting -> found.add(Finding.note(
                            "idle-setting",
                            setting,
                            "the memory store can't fail, so this has no effect",
                            "Each node counts for itself. For one count in a cluster, use Redis or Hazelcast.")));
        }
        if (rules.stream().allMatch(rule -> rule.load().caching() == null)) {
            Stream.of("cache", "cache-store")
                    .flatMap(name -> settings.get(name).stream())
                    .forEach(setting -> found.add(Finding.warning(
                            "idle-setting",
                            setting,
                            "no rule has a 'cache', so nothing is cached",
                            "Add 'cache: {ttl: 60s, for: everyone}' to the rules for the pages that are meant.")));
        }
        if (shared
                && hasGuessableKeys(settings, rules)
                && settings.get("secret").isEmpty()) {
            found.add(Finding.note(
                    "no-secret",
                    settings.require("store"),
                    "whoever can read the store can find a submitted value by guessing at its digest",
                    "Set 'secret: ${WEIR_SECRET}', to the same value on every node."));
        }
    }

    /** A container's session ids are too random to guess. */
    private static boolean hasGuessableKeys(Block settings, List<Rule> rules) {
        return settings.get("limiters").isPresent()
                || rules.stream()
                        .flatMap(Rule::storedKeys)
                        .flatMap(KeySpec::parts)
                        .anyMatch(part -> part.kind().secret() && part.type() != KeyPart.Type.SESSION);
    }
}
