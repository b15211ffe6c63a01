package dev.weir.gate;

import dev.weir.algorithm.Quota;
import dev.weir.request.Header;
import dev.weir.rule.HeaderStyle;
import dev.weir.time.Micros;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what a client is told of its quota. Nearly every response has these headers, so those that recur are kept. */
final class QuotaHeaders {
    private static final int KEPT = 1024;

    private final HeaderStyle style;

    // Threads race on these, which at worst makes a header twice.
    private final @Nullable Limit[] limits = new Limit[KEPT];
    private final @Nullable Header[] remainders = new Header[KEPT];
    private final @Nullable Header[] resets = new Header[KEPT];

    private record Limit(long permits, long micros, Header header) {}

    QuotaHeaders(HeaderStyle style) {
        this.style = style;
    }

    /** Takes the seconds until the quota resets. */
    List<Header> of(Quota quota, long remaining, long reset) {
        return switch (style) {
            case X_RATELIMIT ->
                List.of(
                        limit(quota),
                        number("X-RateLimit-Remaining", remaining, remainders),
                        number("X-RateLimit-Reset", reset, resets));
            case IETF -> List.of(limit(quota), new Header("RateLimit", "\"default\";r=" + remaining + ";t=" + reset));
            case NONE -> List.of();
        };
    }

    private Header limit(Quota quota) {
        long permits = quota.permits();
        long micros = quota.window().micros();
        int slot = Long.hashCode(permits + micros / 1000) & (KEPT - 1);
        Limit known = limits[slot];
        if (known == null || known.permits != permits || known.micros != micros) {
            Header header = style == HeaderStyle.IETF
                    ? new Header("RateLimit-Policy", "\"default\";q=" + permits + ";w=" + Micros.toSeconds(micros))
                    : new Header("X-RateLimit-Limit", Long.toString(permits));
            known = new Limit(permits, micros, header);
            limits[slot] = known;
        }
        return known.header;
    }

    private static Header number(String name, long value, @Nullable Header[] kept) {
        boolean small = value >= 0 && value < KEPT;
        Header header = small ? kept[(int) value] : null;
        if (header == null) {
            header = new Header(name, Long.toString(value));
            if (small) {
                kept[(int) value] = header;
            }
        }
        return header;
    }
}
