package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.EnumSet;
import org.eclipse.jetty.server.handler.ContextHandler;

/**
 * The same application in both kinds of environment, with BASIC logins and no constraint. It tells what it finds: the
 * user, the dispatch, its filter's and listener's marks, its class loader, and the body.
 */
enum Applications {
    EE8 {
        @Override
        ContextHandler create() {
            var context = new org.eclipse.jetty.ee8.servlet.ServletContextHandler(SESSIONS_AND_SECURITY);
            context.setClassLoader(LOADER);
            context.getSecurityHandler().setAuthMethod("BASIC");
            context.addEventListener(new javax.servlet.ServletRequestListener() {
                @Override
                public void requestInitialized(javax.servlet.ServletRequestEvent event) {
                    LISTENED.set(true);
                }

                @Override
                public void requestDestroyed(javax.servlet.ServletRequestEvent event) {
                    LISTENED.remove();
                }
            });
            javax.servlet.Filter filter = (request, response, chain) -> {
                request.setAttribute("filtered", true);
                chain.doFilter(request, response);
            };
            context.addFilter(
                    new org.eclipse.jetty.ee8.servlet.FilterHolder(filter),
                    "/*",
                    EnumSet.of(javax.servlet.DispatcherType.REQUEST));
            context.addServlet(new org.eclipse.jetty.ee8.servlet.ServletHolder(new JavaxServlet()), "/*");
            return context.getCoreContextHandler();
        }
    },
    EE10 {
        @Override
        ContextHandler create() {
            var context = new org.eclipse.jetty.ee10.servlet.ServletContextHandler(SESSIONS_AND_SECURITY);
            context.setClassLoader(LOADER);
            context.getSecurityHandler().setAuthenticationType("BASIC");
            context.addEventListener(new jakarta.servlet.ServletRequestListener() {
                @Override
                public void requestInitialized(jakarta.servlet.ServletRequestEvent event) {
                    LISTENED.set(true);
                }

                @Override
                public void requestDestroyed(jakarta.servlet.ServletRequestEvent event) {
                    LISTENED.remove();
                }
            });
            jakarta.servlet.Filter filter = (request, response, chain) -> {
                request.setAttribute("filtered", true);
                chain.doFilter(request, response);
            };
            context.addFilter(filter, "/*", EnumSet.of(jakarta.servlet.DispatcherType.REQUEST));
            context.addServlet(new JakartaServlet(), "/*");
            return context;
        }
    };

    private static final int SESSIONS_AND_SECURITY = 3;
    private static final ClassLoader LOADER = new ClassLoader("application", Applications.class.getClassLoader()) {};
    private static final ThreadLocal<Boolean> LISTENED = new ThreadLocal<>();

    abstract ContextHandler create();

    private static String findings(String user, Object dispatch, Object filtered, Object asyncUri, byte[] body) {
        return "%s %s filtered=%s listened=%s async=%s %s %s"
                .formatted(
                        user,
                        dispatch,
                        filtered,
                        LISTENED.get(),
                        asyncUri,
                        Thread.currentThread().getContextClassLoader().getName(),
                        new String(body, UTF_8));
    }

    private static final class JavaxServlet extends javax.servlet.http.HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(
                javax.servlet.http.HttpServletRequest request, javax.servlet.http.HttpServletResponse response)
                throws IOException {
            if (request.getPathInfo().equals("/async")) {
                var async = request.startAsync();
                response.setHeader("Timeout", Long.toString(async.getTimeout()));
                async.dispatch("/target");
                return;
            }
            Object asyncUri = request.getAttribute(javax.servlet.AsyncContext.ASYNC_REQUEST_URI);
            byte[] body = request.getInputStream().readAllBytes();
            response.getWriter()
                    .print(findings(
                            request.getRemoteUser(),
                            request.getDispatcherType(),
                            request.getAttribute("filtered"),
                            asyncUri,
                            body));
        }
    }

    private static final class JakartaServlet extends jakarta.servlet.http.HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(
                jakarta.servlet.http.HttpServletRequest request, jakarta.servlet.http.HttpServletResponse response)
                throws IOException {
            if (request.getPathInfo().equals("/async")) {
                var async = request.startAsync();
                response.setHeader("Timeout", Long.toString(async.getTimeout()));
                async.dispatch("/target");
                return;
            }
            Object asyncUri = request.getAttribute(jakarta.servlet.AsyncContext.ASYNC_REQUEST_URI);
            byte[] body = request.getInputStream().readAllBytes();
            response.getWriter()
                    .print(findings(
                            request.getRemoteUser(),
                            request.getDispatcherType(),
                            request.getAttribute("filtered"),
                            asyncUri,
                            body));
        }
    }
}
