package dev.weir.gate;

import dev.weir.request.Header;
import dev.weir.request.Request;
import dev.weir.rule.Cors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The little of CORS that concerns a limiter. Admitted requests get their CORS headers from the application. */
final class CorsHeaders {
    private static final Pattern NAMES = Pattern.compile("[\\w!#$%&'*+.^`|~, -]{0,2000}");

    private CorsHeaders() {}

    /** Whether this is what a browser sends before a call: it never has credentials or a body. */
    static boolean isPreflight(Request request) {
        return request.method().equals("OPTIONS")
                && request.header("Origin") != null
                && request.header("Access-Control-Request-Method") != null
                && request.header("Authorization") == null
                && request.header("Cookie") == null
                && !request.hasBody()
                && request.header("Transfer-Encoding") == null
                && Objects.requireNonNullElse(request.header("Content-Length"), "0")
                        .equals("0");
    }

    /** Whether the request comes from a script that may read a refusal. */
    static boolean mayRead(Cors cors, Request request) {
        String origin = request.header("Origin");
        return origin != null
                && (cors.origins().contains(origin) || cors.origins().contains("*"));
    }

    static String askedMethod(Request preflight) {
        return Objects.requireNonNullElse(preflight.header("Access-Control-Request-Method"), "");
    }

    /** What lets a browser go on, this once, to the call that a preflight announces. None if it is malformed. */
    static List<Header> consent(Request preflight) {
        String method = askedMethod(preflight);
        String names = String.join(", ", preflight.headers("Access-Control-Request-Headers"));
        if (!NAMES.matcher(method).matches() || !NAMES.matcher(names).matches()) {
            return List.of();
        }
        List<Header> headers = new ArrayList<>();
        headers.add(new Header("Access-Control-Allow-Methods", method));
        if (!names.isEmpty()) {
            headers.add(new Header("Access-Control-Allow-Headers", names));
        }
        headers.add(new Header("Access-Control-Max-Age", "0"));
        return headers;
    }

    /** Adds what lets a script of an allowed origin read a refusal and its {@code headers}. */
    static void expose(Cors cors, Request request, List<Header> headers) {
        String origin = request.header("Origin");
        if (origin == null || !mayRead(cors, request)) {
            return;
        }
        String names = headers.stream().map(Header::name).collect(Collectors.joining(", "));
        headers.add(new Header("Access-Control-Allow-Origin", cors.origins().contains(origin) ? origin : "*"));
        headers.add(new Header("Access-Control-Expose-Headers", names));
        headers.add(new Header("Vary", "Origin"));
        if (cors.credentials()) {
            headers.add(new Header("Access-Control-Allow-Credentials", "true"));
        }
    }
}
