package dev.weir.cache;

import dev.weir.request.Request;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A request as it was on arrival. By the time that its response ends, the container's own may have been forwarded to
 * another path, had headers changed, or been recycled for another client.
 *
 * @param path decoded, from the server's root
 */
record Snapshot(
        String method,
        String scheme,
        String host,
        int port,
        String path,
        String rawPath,
        @Nullable String query,
        Map<String, List<String>> lines) {

    static Snapshot of(Request request) {
        Map<String, List<String>> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        request.headerNames().forEach(name -> lines.computeIfAbsent(name, n -> List.copyOf(request.headers(n))));
        return new Snapshot(
                request.method(),
                request.scheme(),
                Fields.lower(request.host()),
                request.port(),
                request.base() + request.path(),
                request.rawPath(),
                request.query(),
                lines);
    }

    List<String> headers(String name) {
        return lines.getOrDefault(name, List.of());
    }

    @Nullable
    String header(String name) {
        return headers(name).isEmpty() ? null : headers(name).get(0);
    }

    /** Leaves out all that may be a secret. */
    @Override
    public String toString() {
        return method + " request";
    }
}
