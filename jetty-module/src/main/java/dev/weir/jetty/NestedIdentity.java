package dev.weir.jetty;

import dev.weir.request.Identity;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** Who sent a request to an ee8 or ee9 application. These have their own authentication, and the core's sessions. */
final class NestedIdentity implements Identity {
    private final Foreign request;
    private final Identity core;
    private boolean asked;
    private @Nullable Principal principal;

    NestedIdentity(Foreign request, Identity core) {
        this.request = request;
        this.core = core;
    }

    /** Asks once, for the reason that {@link CoreIdentity} does. */
    @Override
    public @Nullable String user() {
        if (!asked) {
            asked = true;
            try {
                principal = (Principal) request.call("getUserPrincipal");
            } catch (IllegalArgumentException notBase64) {
                principal = null;
            }
        }
        return principal == null ? null : principal.getName();
    }

    @Override
    public boolean hasRole(String role) {
        return user() != null && Boolean.TRUE.equals(request.call("isUserInRole", role));
    }

    @Override
    public @Nullable String session() {
        return core.session();
    }

    @Override
    public @Nullable Object attribute(String name) {
        return request.call("getAttribute", name);
    }
}
