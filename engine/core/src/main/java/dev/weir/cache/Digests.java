package dev.weir.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.key.Key;
import dev.weir.key.KeyText;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Names things in the cache, by digests only, since a URL or an owner may be a secret. An <em>id</em> names one stored
 * response. A <em>label</em> names all that one purge drops; two that collide only drop too much.
 */
final class Digests {
    private static final Key.Kind KIND = new Key.Kind("cache", true);
    private static final Pattern FORWARDED_CLIENT =
            Pattern.compile("(?i)(?<![^;,\\s])(?:for|by)=(?:\"[\\w.:\\[\\]-]*+\"|[\\w.:\\[\\]-]*+)");
    private static final Pattern URL =
            Pattern.compile("(?i)(?:https?://(\\[[^]/]+]|[^:/?#@]+)(?::\\d+)?|(?=/))(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");

    private final KeyText keyText;

    Digests(KeyText keyText) {
        this.keyText = keyText;
    }

    /** The id of a response before its {@code Vary} is known. */
    String resource(String method, Snapshot request, CachePolicy policy, Asker asker) {
        List<String> parts = new ArrayList<>(List.of(
                method,
                policy.fingerprint,
                request.scheme(),
                request.host(),
                Integer.toString(request.port()),
                request.path(),
                request.rawPath(),
                request.query() == null ? "" : "?" + request.query()));
        addHeaders(parts, request, Eligibility.KEYED);
        addHeaders(parts, request, policy.vary);
        parts.add(FORWARDED_CLIENT
                .matcher(String.join(",", request.headers("Forwarded")))
                .replaceAll(""));
        // A session or a cookie may outlast a logout, and so pass to the next user.
        parts.add(asker.principal() == null ? "" : "=" + asker.principal());
        for (Key part = asker.owner(); part != null; part = part.next()) {
            parts.add(part.kind().label());
            parts.add(part.value());
        }
        return digest(parts);
    }

    String variant(String resource, List<String> vary, Snapshot request) {
        if (vary.isEmpty()) {
            return resource;
        }
        List<String> parts = new ArrayList<>(List.of(resource));
        addHeaders(parts, request, vary);
        return digest(parts);
    }

    /** The labels of a request's URL on its own host, as routed and as sent, which differ for a welcome file. */
    LongStream urlLabels(Snapshot request) {
        return urlLabels(request, request.host());
    }

    /** Those, and the labels of the same URL on any host. */
    LongStream allUrlLabels(Snapshot request) {
        return LongStream.concat(urlLabels(request), urlLabels(request, ""));
    }

    private LongStream urlLabels(Snapshot request, String host) {
        return LongStream.of(
                        label(host, request.path(), request.query()),
                        label(host, decode(request.rawPath()), request.query()))
                .distinct();
    }

    long urlLabel(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "expected a URL such as https://example.com/reports?year=2026, or its part from the first slash");
        }
        String path = parts.group(2) == null ? "/" : decode(parts.group(2));
        return label(parts.group(1) == null ? "" : parts.group(1), path, parts.group(3));
    }

    long tagLabel(String tag) {
        return label(List.of("tag", tag));
    }

    private long label(String host, String path, @Nullable String query) {
        String name = Fields.lower(host).replace("[", "").replace("]", "");
        return label(List.of("url", name, path, query == null ? "" : unescape(query)));
    }

    private long label(List<String> parts) {
        return HexFormat.fromHexDigitsToLong(digest(parts), 0, 16);
    }

    private static String decode(String rawPath) {
        return unescape(rawPath.replaceAll(";[^/]*", "").replace("+", "%2B"));
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException badEscape) {
            return text;
        }
    }

    private static void addHeaders(List<String> parts, Snapshot request, List<String> names) {
        for (String name : names) {
            List<String> lines = request.headers(name);
            parts.add(name + ":" + lines.size());
            parts.addAll(lines);
        }
    }

    /** Different lists give different texts, even in UTF-8, which would turn a lone surrogate into a question mark. */
    private String digest(List<String> parts) {
        StringBuilder text = new StringBuilder(512);
        for (String part : parts) {
            for (int i = 0; i < part.length(); i++) {
                char c = part.charAt(i);
                if (c == '\n' || c == '\\' || Character.isSurrogate(c)) {
                    text.append('\\').append(HexFormat.of().toHexDigits(c));
                } else {
                    text.append(c);
                }
            }
            text.append('\n');
        }
        String written = keyText.of(new Key(KIND, text.toString()));
        return written.substring(written.indexOf('#') + 1);
    }
}
