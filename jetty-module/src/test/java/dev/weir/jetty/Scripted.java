package dev.weir.jetty;

import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jetty.server.handler.ContextHandler;

/** An application with a FORM login in each kind of environment, whose servlet does what a test says. */
enum Scripted {
    EE8 {
        @Override
        @SuppressWarnings("serial")
        ContextHandler create(String filterName, Script script) {
            var context = new org.eclipse.jetty.ee8.servlet.ServletContextHandler(SESSIONS_AND_SECURITY);
            context.getSecurityHandler()
                    .setAuthenticator(new org.eclipse.jetty.ee8.security.authentication.FormAuthenticator(
                            "/login", "/wrong", false));
            var filter = new org.eclipse.jetty.ee8.servlet.FilterHolder(
                    (javax.servlet.Filter) (request, response, chain) -> chain.doFilter(request, response));
            filter.setName(filterName);
            filter.setAsyncSupported(true);
            context.addFilter(filter, "/*", EnumSet.of(javax.servlet.DispatcherType.REQUEST));
            var servlet = new javax.servlet.http.HttpServlet() {
                @Override
                protected void service(
                        javax.servlet.http.HttpServletRequest request, javax.servlet.http.HttpServletResponse response)
                        throws IOException {
                    script.run(new Call(
                            request::getParameter,
                            request::getHeader,
                            request::setAttribute,
                            response::setHeader,
                            response.getOutputStream(),
                            () -> request.startAsync()::complete));
                }
            };
            context.addServlet(new org.eclipse.jetty.ee8.servlet.ServletHolder(servlet), "/*");
            return context.getCoreContextHandler();
        }
    },
    EE10 {
        @Override
        @SuppressWarnings("serial")
        ContextHandler create(String filterName, Script script) {
            var context = new org.eclipse.jetty.ee10.servlet.ServletContextHandler(SESSIONS_AND_SECURITY);
            context.getSecurityHandler()
                    .setAuthenticator(
                            new org.eclipse.jetty.security.authentication.FormAuthenticator("/login", "/wrong", false));
            var filter = new org.eclipse.jetty.ee10.servlet.FilterHolder(
                    (jakarta.servlet.Filter) (request, response, chain) -> chain.doFilter(request, response));
            filter.setName(filterName);
            filter.setAsyncSupported(true);
            context.addFilter(filter, "/*", EnumSet.of(jakarta.servlet.DispatcherType.REQUEST));
            var servlet = new jakarta.servlet.http.HttpServlet() {
                @Override
                protected void service(
                        jakarta.servlet.http.HttpServletRequest request,
                        jakarta.servlet.http.HttpServletResponse response)
                        throws IOException {
                    script.run(new Call(
                            request::getParameter,
                            request::getHeader,
                            request::setAttribute,
                            response::setHeader,
                            response.getOutputStream(),
                            () -> request.startAsync()::complete));
                }
            };
            context.addServlet(servlet, "/*");
            return context;
        }
    };

    private static final int SESSIONS_AND_SECURITY = 3;

    abstract ContextHandler create(String filterName, Script script);

    ContextHandler create(Script script) {
        return create("plain", script);
    }

    interface Script {
        void run(Call call) throws IOException;
    }

    record Call(
            Function<String, String> parameter,
            Function<String, String> header,
            BiConsumer<String, Object> setAttribute,
            BiConsumer<String, String> setHeader,
            OutputStream out,
            Supplier<Runnable> startAsync) {}
}
