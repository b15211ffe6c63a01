package dev.weir.jetty;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.security.Constraint;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ResourceHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.resource.ResourceFactory;

/** Core handlers to put behind Weir. */
final class Handlers {
    private Handlers() {}

    static Handler saying(Supplier<String> text) {
        return new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                Content.Sink.write(response, true, text.get(), callback);
                return true;
            }
        };
    }

    static Handler secured(Handler handler) {
        SecurityHandler.PathMapped security = new SecurityHandler.PathMapped();
        security.put("/*", Constraint.ANY_USER);
        security.setAuthenticator(new BasicAuthenticator());
        security.setHandler(handler);
        return security;
    }

    static ResourceHandler files(Path directory) {
        ResourceHandler files = new ResourceHandler();
        files.setBaseResource(ResourceFactory.of(files).newResource(directory));
        return files;
    }
}
