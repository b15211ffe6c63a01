package dev.weir.probe;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.Objects;

/** Signs in whoever the X-Probe headers name, by wrapping the request as Spring Security does. */
public final class SignInFilter extends ProbeFilter {

    @Override
    void filter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        request.setAttribute("plan", request.getHeader("X-Probe-Plan"));
        switch (Objects.requireNonNullElse(request.getQueryString(), "")) {
            case "do=bad-login" -> response.sendError(HttpServletResponse.SC_CONFLICT);
            case "do=good-login" -> {
                request.getSession();
                response.sendRedirect("/probe/home");
            }
            default ->
                chain.doFilter(request.getHeader("X-Probe-User") == null ? request : new SignedIn(request), response);
        }
    }

    private static final class SignedIn extends HttpServletRequestWrapper {
        SignedIn(HttpServletRequest request) {
            super(request);
        }

        @Override
        public Principal getUserPrincipal() {
            return () -> getHeader("X-Probe-User");
        }

        @Override
        public boolean isUserInRole(String role) {
            return role.equals(getHeader("X-Probe-Role"));
        }
    }
}
