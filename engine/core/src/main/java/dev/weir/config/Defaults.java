package dev.weir.config;

import dev.weir.rule.Mode;
import dev.weir.setting.Block;
import dev.weir.store.OnFailure;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The settings that a rule takes from the file unless it has its own. */
record Defaults(Mode mode, OnFailure onFailure, int ipv6Prefix, ZoneId zone) {
    static final Defaults STANDARD = new Defaults(Mode.ENFORCE, OnFailure.LOCAL, 64, ZoneOffset.UTC);

    Defaults overriddenBy(Block block) {
        return new Defaults(
                block.get("mode").map(s -> s.choice(Mode.class)).orElse(mode),
                block.get("on-failure").map(s -> s.choice(OnFailure.class)).orElse(onFailure),
                block.get("ipv6-prefix").map(s -> s.as(Defaults::prefix)).orElse(ipv6Prefix),
                block.get("zone").map(s -> s.as(Defaults::zone)).orElse(zone));
    }

    private static int prefix(String text) {
        int prefix = text.matches("/?\\d{1,3}") ? Integer.parseInt(text.replace("/", "")) : 0;
        if (prefix < 16 || prefix > 128) {
            throw new IllegalArgumentException("expected a prefix length from 16 to 128, not '" + text + "'");
        }
        return prefix;
    }

    private static ZoneId zone(String text) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("unknown zone '" + text + "'; use one such as Europe/Berlin or UTC", e);
        }
    }
}
