package dev.weir.jetty;

import dev.weir.request.SignInFilter;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.jetty.server.handler.ContextHandler;

/**
 * Finds the filters by which an application signs its own users in. No hook can stand behind one: a request can't let
 * go of its thread in the middle of a filter chain, and the module never holds a thread while it waits.
 */
final class SignInFilters {
    private SignInFilters() {}

    /** The name of one in this context, which must have started, since applications also add filters in code. */
    static Optional<String> in(ContextHandler context) {
        Foreign application = new Foreign(context);
        if (Foreign.is(context, Hooks.NESTED_CONTEXT)) {
            application = application.get("getContextHandler");
        }
        if (!Foreign.is(application.target(), ".servlet.ServletContextHandler")) {
            return Optional.empty();
        }
        return application.get("getServletHandler").call("getFilters") instanceof Object[] filters
                ? Arrays.stream(filters)
                        .map(filter -> String.valueOf(new Foreign(filter).call("getName")))
                        .filter(name -> SignInFilter.named(name).isPresent())
                        .findFirst()
                : Optional.empty();
    }
}
