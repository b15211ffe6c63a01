package dev.weir.jetty;

import org.eclipse.jetty.security.AuthenticationState;
import org.eclipse.jetty.security.IdentityService;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ResourceHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Decides the rules that need an identity, behind the session and security handlers of a core, ee10 or ee11 context. */
final class CoreHook extends Handler.Wrapper {
    final WeirHandler owner;
    private final @Nullable SecurityHandler security;

    CoreHook(WeirHandler owner, Handler parent) {
        this.owner = owner;
        security = parent instanceof SecurityHandler handler ? handler : null;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        Handler next = getHandler();
        Passage passage = Passage.of(owner, request);
        // Jetty's FORM login means to restore the saved method here too, though 12.0.31 and 12.1.12 never do.
        if (passage != null
                && security != null
                && Request.getAuthenticationState(request) instanceof AuthenticationState.Succeeded) {
            passage.authenticatedAs(request.getMethod());
        }
        if (next == null || passage == null || !passage.needsIdentity()) {
            return super.handle(request, response, callback);
        }
        CoreIdentity identity = new CoreIdentity(request);
        // A context can gain a security handler as it starts, and files that are not there go on to other contexts.
        if (Hooks.identifies(next) || (next instanceof ResourceHandler files && files.getHandler() == null)) {
            passage.lastSeen = identity;
            return next.handle(request, response, callback);
        }
        passage.reachedApplication = true;
        return new Step(passage, request, response, callback).take(identity, next, asUser(next));
    }

    /** The security handler tied the user to the thread that it ran on, and has undone that by the time a wait ends. */
    private Request.Handler asUser(Handler next) {
        return (request, response, callback) -> {
            if (security == null
                    || !(Request.getAuthenticationState(request) instanceof AuthenticationState.Succeeded user)) {
                return next.handle(request, response, callback);
            }
            IdentityService.Association association =
                    security.getIdentityService().associate(user.getUserIdentity(), null);
            try (association) {
                return next.handle(request, response, callback);
            }
        };
    }
}
