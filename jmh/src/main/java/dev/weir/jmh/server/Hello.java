package dev.weir.jmh.server;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The trivial application. */
final class Hello extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final byte[] BODY = "Hello\n".getBytes(StandardCharsets.US_ASCII);

    final LongAdder runs = new LongAdder();

    /** Installs this servlet, behind the filter if there is one. */
    ServletContainerInitializer behind(@Nullable Filter filter) {
        return (classes, context) -> {
            if (filter != null) {
                FilterRegistration.Dynamic added = context.addFilter("limit", filter);
                added.setAsyncSupported(true);
                added.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/*");
            }
            context.addServlet("hello", this).addMapping("/");
        };
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        runs.increment();
        if (request.getMethod().equals("POST") && request.getParameter("email") == null) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST);
        } else if (request.getServletPath().equals(Feature.LOGIN.path)) {
            response.sendRedirect("/home");
        } else {
            response.setContentType("text/plain");
            response.setContentLength(BODY.length);
            response.getOutputStream().write(BODY);
        }
    }
}
