package dev.weir.cli.explain;

import dev.weir.request.Completion;
import dev.weir.request.Identity;
import dev.weir.request.Request;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request, and what the container would know of its sender. If it is admitted, it ends in a plain 200. */
public record Question(
        Request request,
        @Override @Nullable String user,
        List<String> roles,
        @Override @Nullable String session,
        Map<String, String> attributes)
        implements Identity, Completion {

    @Override
    public boolean hasRole(String role) {
        return roles.contains(role);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return attributes.get(name);
    }

    @Override
    public int status() {
        return 200;
    }

    @Override
    public List<String> headers(String name) {
        return List.of();
    }

    @Override
    public boolean failed() {
        return false;
    }

    @Override
    public boolean formLoginSucceeded() {
        return false;
    }
}
