package dev.weir.console.decision;

import dev.weir.request.Identity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An identity that the holder of the token vouches for. What is empty is absent. */
record Vouched(String name, List<String> roles, String sessionId, Map<String, List<String>> attributes)
        implements Identity {

    @Override
    public @Nullable String user() {
        return name.isEmpty() ? null : name;
    }

    @Override
    public boolean hasRole(String role) {
        return !name.isEmpty() && roles.contains(role);
    }

    @Override
    public @Nullable String session() {
        return sessionId.isEmpty() ? null : sessionId;
    }

    @Override
    public @Nullable Object attribute(String attribute) {
        return attributes.getOrDefault(attribute, List.of()).stream()
                .findFirst()
                .orElse(null);
    }
}
