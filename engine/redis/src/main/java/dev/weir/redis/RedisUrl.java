package dev.weir.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server, written {@code redis://user:password@host:port/database}. All but the host may be left out. */
record RedisUrl(
        boolean tls,
        @Nullable String username,
        @Nullable String password,
        String host,
        int port,
        @Nullable Integer database) {

    /** The credentials run to the last @, so that a password works as it was pasted unless it holds a %. */
    private static final Pattern URL = Pattern.compile(
            "(?:(rediss?)://)?(?:(?:([^:]*):)?(.*)@)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?(?:/(\\d{1,5})?)?",
            Pattern.CASE_INSENSITIVE);

    /**
     * Reads a URL. With no scheme, {@code tls} stands in.
     *
     * @throws IllegalArgumentException with none of the text, which may hold a password
     */
    static RedisUrl parse(String text, boolean tls, int usualPort) {
        Matcher url = URL.matcher(text);
        if (!url.matches() || (url.group(1) == null && text.contains("://"))) {
            throw new IllegalArgumentException(
                    "expected one address such as redis://host:6379 or rediss://user:password@host:6379/0");
        }
        int port = url.group(5) == null ? usualPort : Integer.parseInt(url.group(5));
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("a port is from 1 to 65535");
        }
        return new RedisUrl(
                url.group(1) == null ? tls : url.group(1).equalsIgnoreCase("rediss"),
                decode(url.group(2)),
                decode(url.group(3)),
                url.group(4),
                port,
                url.group(6) == null ? null : Integer.valueOf(url.group(6)));
    }

    private static @Nullable String decode(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return null;
        }
        if (text.matches(".*%(?!\\p{XDigit}{2}).*")) {
            throw new IllegalArgumentException("in a URL, write a % in the user or password as %25");
        }
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    /** The address alone, with no credentials. */
    @Override
    public String toString() {
        return (tls ? "rediss://" : "redis://") + host + ':' + port;
    }
}
