package dev.weir.probe;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Marks the responses that it saw. With {@code do=filter} it answers by itself, as Struts and Wicket do. */
public final class LastFilter extends ProbeFilter {

    @Override
    void filter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("X-Probe-Filtered", "yes");
        if ("do=filter".equals(request.getQueryString())) {
            response.getWriter().print("filter");
        } else {
            chain.doFilter(request, response);
        }
    }
}
