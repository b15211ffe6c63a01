package dev.weir.console;

import dev.weir.console.http.Fault;
import dev.weir.console.http.Json;
import dev.weir.report.WeirMXBean;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** Stands before everything: checks roles and origins, restricts what a browser may do, and answers faults. */
public final class Guard implements Filter {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    @Override
    public void doFilter(ServletRequest in, ServletResponse out, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) in;
        HttpServletResponse response = (HttpServletResponse) out;
        try {
            // A decision's headers, both ways, are those of someone else's client.
            if (!request.getServletPath().equals("/decide")) {
                HEADERS.forEach(response::setHeader);
                requireRole(request);
                requireOwnOrigin(request);
                request.setAttribute(WeirMXBean.OPERATOR, true);
            }
            chain.doFilter(request, response);
        } catch (Fault fault) {
            Json.send(response, fault.status(), Map.of("error", fault.reason()));
        }
    }

    /** Repeats web.xml's constraints, which an embedded server may not apply. */
    private static void requireRole(HttpServletRequest request) {
        boolean permitted = request.isUserInRole("weir-admin")
                || (request.getServletPath().equals("/metrics") && request.isUserInRole("weir-metrics"));
        if (!permitted || request.getRemoteUser() == null) {
            throw new Fault(403, "this needs a user with the role weir-admin");
        }
    }

    /**
     * A browser adds its BASIC credentials to requests that other sites make. It also says where those come from: in
     * Sec-Fetch-Site, or over plain HTTP only in Origin. Other programs send neither.
     */
    private static void requireOwnOrigin(HttpServletRequest request) {
        if (request.getMethod().equals("GET") || request.getMethod().equals("HEAD")) {
            return;
        }
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        boolean own = site != null
                ? site.equals("same-origin")
                : origin == null || origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
        if (!own) {
            throw new Fault(
                    403, "this request comes from another site's page, or through a proxy that changes its Host");
        }
    }
}
