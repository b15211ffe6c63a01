package dev.weir.match;

import org.jspecify.annotations.Nullable;

/**
 * A rule that applies to a request, and the first of its routes that made it so.
 *
 * @param path the request's, if the route names a segment
 */
public record Match<R>(R rule, Route route, String path) {

    /** The text that stands in the path where the route has {@code {name}}. */
    public @Nullable String segment(String name) {
        return route.segment(name, Segments.of(path));
    }
}
