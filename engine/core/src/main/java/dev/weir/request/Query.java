package dev.weir.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/** Reads a query string here, because asking a servlet container for a parameter would consume the body. */
public final class Query {
    private Query() {}

    /** The first value of a parameter, as {@code getParameter} gives it. */
    public static @Nullable String first(@Nullable String query, String name) {
        if (query == null) {
            return null;
        }
        for (String pair : query.split("&", -1)) {
            int equals = pair.indexOf('=');
            try {
                if (name.equals(URLDecoder.decode(equals < 0 ? pair : pair.substring(0, equals), UTF_8))) {
                    return equals < 0 ? "" : URLDecoder.decode(pair.substring(equals + 1), UTF_8);
                }
            } catch (IllegalArgumentException badEscape) {
                // Containers skip such a pair too, if they don't reject the request.
            }
        }
        return null;
    }
}
