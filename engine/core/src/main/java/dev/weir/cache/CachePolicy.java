package dev.weir.cache;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A rule's {@code cache:}. Times are in microseconds. */
public final class CachePolicy {
    static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final String LONGEST_LIFE = "365 days";
    private static final long DEFAULT_WAIT = 10_000_000;
    private static final List<String> CREDENTIALS = List.of("authorization", "proxy-authorization", "cookie");

    final long ttl;
    final long stale;

    /** How long a request waits for another's fill, and how long one fill keeps others from starting. */
    final long patience;

    final List<String> vary;
    final Names ignoredCookies;
    final Names ignoredHeaders;

    /** Part of every key, so that a response stored under other settings is never found. */
    final String fingerprint;

    private final Optional<Setting> owner;

    private CachePolicy(Block block) {
        Setting audience = block.get("for")
                .orElseThrow(() -> block.error("'for' is missing; say 'for: everyone' if all anonymous visitors get"
                        + " the same response, or whose it is, as in 'for: user'"));
        owner = audience.text().equalsIgnoreCase("everyone") ? Optional.empty() : Optional.of(audience);
        ttl = block.require("ttl").micros("1s", LONGEST_LIFE);
        stale = block.get("stale").map(s -> s.micros("0s", LONGEST_LIFE)).orElse(0L);
        patience = block.get("wait")
                .map(s -> s.micros("100ms", LONGEST_WAIT.toMinutes() + "min"))
                .orElse(DEFAULT_WAIT);
        if (owner.isPresent()) {
            block.forbid("ignore-cookies", "only 'for: everyone' looks at a request's cookies");
            block.forbid("ignore-headers", "only 'for: everyone' looks at a request's headers");
        }
        vary = headerNames(block, "vary");
        if (vary.stream().anyMatch(name -> name.endsWith("*"))) {
            throw block.require("vary").error("name each header in full");
        }
        ignoredCookies = new Names(Names.read(block, "ignore-cookies"));
        ignoredHeaders = new Names(headerNames(block, "ignore-headers"));
        for (String name : CREDENTIALS) {
            if (ignoredHeaders.contains(name)) {
                throw block.require("ignore-headers")
                        .error("the " + name + " header tells people apart; use 'ignore-cookies', or a key in 'for'");
            }
        }
        fingerprint = audience.text() + " " + ttl + " " + stale + vary + ignoredCookies + ignoredHeaders;
    }

    public static CachePolicy read(Setting setting) {
        return new CachePolicy(
                setting.block("ttl", "stale", "for", "wait", "vary", "ignore-cookies", "ignore-headers"));
    }

    /** The longest that a request waits for another's fill. */
    public long waitMicros() {
        return patience;
    }

    boolean forEveryone() {
        return owner.isEmpty();
    }

    /** The {@code for} setting, to be read as a key, unless it is {@code everyone}. */
    public Optional<Setting> owner() {
        return owner;
    }

    private static List<String> headerNames(Block block, String setting) {
        return Names.read(block, setting).stream().map(Fields::lower).toList();
    }
}
