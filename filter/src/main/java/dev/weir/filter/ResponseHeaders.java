package dev.weir.filter;

import dev.weir.cache.Edits;
import dev.weir.request.Header;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads and writes a servlet response's headers as lines. */
final class ResponseHeaders {
    static final String SET_COOKIE = "Set-Cookie";

    /** Within an include, Jetty's javax environment takes only headers with this prefix. */
    private static final String JETTY_INCLUDE = "org.eclipse.jetty.server.include.";

    private ResponseHeaders() {}

    /** Tomcat lists the type only once the response is committed. */
    static List<Header> of(HttpServletResponse response) {
        List<Header> lines = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : response.getHeaderNames()) {
            if (names.add(name)) {
                response.getHeaders(name).forEach(value -> lines.add(new Header(name, value)));
            }
        }
        String type = response.getContentType();
        if (type != null && !names.contains("Content-Type")) {
            lines.add(new Header("Content-Type", type));
        }
        return lines;
    }

    /** The same with the cookies that the container keeps apart. Those lack their attributes, so can't be sent. */
    static List<Header> withAllCookies(HttpServletResponse response) {
        List<Header> lines = of(response);
        UndertowResponse.cookies(response).forEach(cookie -> lines.add(new Header(SET_COOKIE, cookie)));
        return lines;
    }

    /** The container's own response. */
    static HttpServletResponse root(HttpServletResponse response) {
        HttpServletResponse root = response;
        while (root instanceof ServletResponseWrapper wrapper) {
            root = (HttpServletResponse) wrapper.getResponse();
        }
        return root;
    }

    static void apply(Edits edits, HttpServletResponse response) {
        apply(edits, response, "");
    }

    static void applyWithinInclude(Edits edits, HttpServletResponse response, Container container) {
        HttpServletResponse root = root(response);
        if (container == Container.UNDERTOW) {
            UndertowResponse.despiteInclude(root, () -> apply(edits, root));
        } else {
            apply(edits, root, container.isJetty() ? JETTY_INCLUDE : "");
        }
    }

    private static void apply(Edits edits, HttpServletResponse response, String prefix) {
        edits.set().forEach(header -> response.setHeader(prefix + header.name(), header.value()));
        edits.add().forEach(header -> response.addHeader(prefix + header.name(), header.value()));
    }

    /** Empties the response and gives it these lines. Some, such as Jetty's Date, survive a reset. */
    static void restore(List<Header> lines, HttpServletResponse response) {
        response.reset();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Header line : lines) {
            if (names.add(line.name())) {
                response.setHeader(line.name(), line.value());
            } else {
                response.addHeader(line.name(), line.value());
            }
        }
    }
}
