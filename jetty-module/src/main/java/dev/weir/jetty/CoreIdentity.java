package dev.weir.jetty;

import dev.weir.request.Identity;
import java.security.Principal;
import org.eclipse.jetty.security.AuthenticationState;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Session;
import org.jspecify.annotations.Nullable;

/** Who sent a request, by Jetty's core API, which ee10 and later use too. */
final class CoreIdentity implements Identity {
    private final Request request;
    private boolean asked;
    private AuthenticationState.@Nullable Succeeded signedIn;

    CoreIdentity(Request request) {
        this.request = request;
    }

    @Override
    public @Nullable String user() {
        AuthenticationState.Succeeded user = signedIn();
        Principal principal = user == null ? null : user.getUserPrincipal();
        return principal == null ? null : principal.getName();
    }

    @Override
    public boolean hasRole(String role) {
        AuthenticationState.Succeeded user = signedIn();
        return user != null && user.isUserInRole(role);
    }

    /** On an unconstrained path Jetty checks credentials only when asked, and remembers no failure. So ask once. */
    private AuthenticationState.@Nullable Succeeded signedIn() {
        if (!asked) {
            asked = true;
            try {
                signedIn = AuthenticationState.authenticate(request);
            } catch (IllegalArgumentException notBase64) {
                signedIn = null;
            }
        }
        return signedIn;
    }

    @Override
    public @Nullable String session() {
        Session session = request.getSession(false);
        return session == null ? null : session.getId();
    }

    @Override
    public @Nullable Object attribute(String name) {
        return request.getAttribute(name);
    }
}
