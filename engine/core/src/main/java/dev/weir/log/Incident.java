package dev.weir.log;

import dev.weir.address.Address;
import dev.weir.key.Key;
import dev.weir.match.Route;
import org.jspecify.annotations.Nullable;

/**
 * A refusal or a ban.
 *
 * @param shadow whether it only would have happened
 * @param cause the answer's {@code error}, such as {@code rate_limited}
 * @param rule its name, or {@code deny} or {@code order}, or a limiter's name after {@code limiter/}
 * @param banMicros how long the key is banned from now, or 0 for a refusal
 */
public record Incident(
        boolean shadow,
        String cause,
        String rule,
        @Nullable Key key,
        @Nullable Route route,
        @Nullable Address address,
        long banMicros) {

    public boolean isBan() {
        return banMicros > 0;
    }
}
