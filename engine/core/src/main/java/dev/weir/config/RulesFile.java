package dev.weir.config;

import dev.weir.address.Network;
import dev.weir.address.Networks;
import dev.weir.address.Proxies;
import dev.weir.body.BodyLimits;
import dev.weir.key.KeyText;
import dev.weir.rule.Cors;
import dev.weir.rule.HeaderStyle;
import dev.weir.rule.Policy;
import dev.weir.rule.Rule;
import dev.weir.rule.Rules;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The top level of a rules file.
 *
 * @param settings for {@link Stores}, which reads the store's own once it has the rules
 * @param indexes by name, of its counters and those of the files before it
 */
public record RulesFile(Rules rules, Block settings, Map<String, Integer> indexes) {
    private static final int MAX_RULES = 10_000;
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
    private static final List<String> SETTINGS = List.of(
            "store",
            "rules",
            "limiters",
            "mode",
            "trusted-proxies",
            "proxy-header",
            "allow",
            "deny",
            "headers",
            "cors",
            "body",
            "cache",
            "cache-store",
            "ipv6-prefix",
            "zone",
            "max-waiting",
            "on-failure",
            "namespace",
            "secret");

    public static RulesFile read(Setting root) {
        return read(root, Map.of(), "");
    }

    /**
     * Reads a file that is to follow one with these {@link #indexes}.
     *
     * @param ownSecret stands in for a missing {@code secret}, unless other nodes must arrive at the same digests
     */
    public static RulesFile read(Setting root, Map<String, Integer> indexes, String ownSecret) {
        Block file = root.block(SETTINGS);
        Defaults defaults = Defaults.STANDARD.overriddenBy(file);
        CounterList counters = new CounterList(indexes);
        RuleReader reader = new RuleReader(defaults, file.get("trusted-proxies").isPresent(), counters);
        List<Rule> rules = new ArrayList<>();
        named(file, "rules").forEach((name, setting) -> rules.add(reader.rule(name, setting)));
        Map<String, Policy> limiters = new HashMap<>();
        named(file, "limiters").forEach((name, setting) -> limiters.put(name, reader.limiter(name, setting)));
        Networks deny = networks(file, "deny");
        if (rules.isEmpty() && limiters.isEmpty() && deny.isEmpty()) {
            throw file.error("the file protects nothing; it needs 'rules:', 'limiters:' or 'deny:'");
        }
        return new RulesFile(
                new Rules(
                        List.copyOf(rules),
                        Map.copyOf(limiters),
                        counters.all(),
                        defaults.mode(),
                        proxies(file),
                        networks(file, "allow"),
                        deny,
                        file.get("headers")
                                .map(s -> s.choice(HeaderStyle.class))
                                .orElse(HeaderStyle.X_RATELIMIT),
                        file.get("cors").map(RulesFile::cors).orElse(new Cors(Set.of(), false)),
                        BodyLimits.read(file.get("body")),
                        new KeyText(file.get("secret").map(Setting::text).orElse(sharesAStore(file) ? "" : ownSecret)),
                        file.get("namespace").map(Setting::textOrEmpty),
                        file.get("max-waiting").map(s -> (int) s.number(0, 1_000_000))),
                file,
                counters.indexes());
    }

    private static boolean sharesAStore(Block file) {
        return Stream.of("store", "cache-store")
                .flatMap(name -> file.get(name).stream())
                .anyMatch(store -> !Stores.isMemory(store));
    }

    private static Map<String, Setting> named(Block file, String section) {
        Map<String, Setting> entries = file.get(section).map(Setting::entries).orElse(Map.of());
        if (entries.size() > MAX_RULES) {
            throw file.require(section).error("there can be at most " + MAX_RULES);
        }
        entries.forEach((name, setting) -> {
            if (!name.matches("[\\p{L}\\p{N}_.-]{1,64}")) {
                throw setting.error("a name is up to 64 letters, digits, dots, hyphens and underscores");
            }
        });
        return entries;
    }

    private static Proxies proxies(Block file) {
        Networks trusted = networks(file, "trusted-proxies");
        Optional<Setting> header = file.get("proxy-header");
        if (header.isPresent() && file.get("trusted-proxies").isEmpty()) {
            throw header.get().error("the header is only believed from 'trusted-proxies'; list them");
        }
        if (header.isPresent() && !header.get().text().matches("[\\w-]+")) {
            throw header.get().error("expected one header's name, such as Forwarded or X-Real-IP");
        }
        return new Proxies(trusted, header.map(Setting::text).orElse("X-Forwarded-For"));
    }

    /** One item may hold several, as an environment variable would. */
    private static Networks networks(Block file, String name) {
        return new Networks(file.get(name).stream()
                .flatMap(setting -> setting.list().stream())
                .filter(item -> !item.textOrEmpty().equalsIgnoreCase("none"))
                .flatMap(item -> SEPARATOR
                        .splitAsStream(item.textOrEmpty())
                        .filter(text -> !text.isEmpty())
                        .map(text -> item.check(() -> Network.parse(text))))
                .toList());
    }

    private static Cors cors(Setting setting) {
        Block cors = setting.block("origins", "credentials");
        Set<String> origins = cors.require("origins").nonEmptyList().stream()
                .map(item -> item.as(RulesFile::origin))
                .collect(Collectors.toUnmodifiableSet());
        boolean credentials = cors.get("credentials").map(Setting::flag).orElse(false);
        if (credentials && origins.contains("*")) {
            throw cors.require("credentials").error("browsers allow credentials only for named origins, not for *");
        }
        return new Cors(origins, credentials);
    }

    /** Spells an origin as browsers send it: lower case, with no default port and no slash. */
    private static String origin(String text) {
        String origin = text.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
        if (!origin.matches("\\*|[a-z][a-z0-9+.-]*://([\\w.-]+|\\[[0-9a-f:]+])(:\\d+)?")) {
            throw new IllegalArgumentException("'" + text + "' is not an origin such as https://app.example.com, or *");
        }
        return origin.replaceFirst("^(https:.*):443$|^(http:.*):80$", "$1$2");
    }
}
