package dev.weir.shop;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.security.Principal;
import org.jspecify.annotations.Nullable;

/** Shows the session's account as the request's principal, as security frameworks do. */
public final class SignedInFilter implements Filter {
    private static final String ACCOUNT = "account";

    static void signIn(HttpServletRequest request, String account) {
        HttpSession session = request.getSession();
        request.changeSessionId();
        session.setAttribute(ACCOUNT, account);
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                    @Override
                    public @Nullable Principal getUserPrincipal() {
                        HttpSession session = getSession(false);
                        Object account = session == null ? null : session.getAttribute(ACCOUNT);
                        return account == null ? null : account::toString;
                    }
                },
                response);
    }
}
