package dev.weir.jmh.server;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Limits nothing, and sets three constant headers: the least that any filter which shows a quota can cost. */
final class HeadersFilter implements Filter {

    @Override
    public void doFilter(ServletRequest request, ServletResponse answer, FilterChain chain)
            throws IOException, ServletException {
        HttpServletResponse response = (HttpServletResponse) answer;
        response.setHeader("X-RateLimit-Limit", "1000000000");
        response.setHeader(Serve.QUOTA_HEADER, "999999999");
        response.setHeader("X-RateLimit-Reset", "60");
        chain.doFilter(request, response);
    }
}
