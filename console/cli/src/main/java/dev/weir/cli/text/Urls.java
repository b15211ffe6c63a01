package dev.weir.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.regex.Pattern;

/** Turns a URL as people write it into what a browser would send. */
public final class Urls {
    private static final Pattern UNSENDABLE = Pattern.compile("[^!-~]+|%(?!\\p{XDigit}{2})");

    private Urls() {}

    public static String encoded(String url) {
        return UNSENDABLE
                .matcher(url)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
    }
}
