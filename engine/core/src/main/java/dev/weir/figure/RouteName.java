package dev.weir.figure;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Guesses the route of a path, so that {@code /orders/1} and {@code /orders/2} add up, and what looks like a token is left out. */
final class RouteName {
    private static final int MOST_SEGMENTS = 6;
    private static final int LONGEST_PATH = 512;
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    /** Anything long, an e-mail address, or something with a digit that is not a name such as v2, or that has capitals close together. */
    private static final Pattern ID =
            Pattern.compile("(?s).{25,}|.*@.*|(?!\\p{Alpha}+\\d$).*\\d.*|.*\\p{Upper}.?\\p{Upper}.*");

    private RouteName() {}

    static String of(String method, String path, int status) {
        if (status == 404) {
            return "(not found)";
        }
        String[] segments =
                path.substring(0, Math.min(path.length(), LONGEST_PATH)).split("/+", MOST_SEGMENTS + 2);
        String route = Arrays.stream(segments)
                .limit(MOST_SEGMENTS + 1)
                .map(segment -> ID.matcher(segment).matches() ? "*" : segment)
                .collect(Collectors.joining("/"));
        return (METHODS.contains(method) ? method : "OTHER")
                + ' '
                + (route.isEmpty() ? "/" : route)
                + (segments.length > MOST_SEGMENTS + 1 ? "/**" : "");
    }
}
