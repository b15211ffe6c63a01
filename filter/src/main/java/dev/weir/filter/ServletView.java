package dev.weir.filter;

import dev.weir.request.Identity;
import dev.weir.request.Request;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A servlet request as the engine sees it. It is public for the Tomcat valve; applications don't need it. */
public class ServletView implements Request, Identity {
    /** A URI's last segment that stands for a directory: nothing or dots, and perhaps path parameters. */
    private static final Pattern NO_NAME = Pattern.compile("(?:\\.|%2[eE]){0,2}(?:;.*)?");

    private final HttpServletRequest request;
    private final String path;
    private final boolean inApplication;

    /** Goes by the path within the application, and never by the URI, which has many spellings for one servlet. */
    public ServletView(HttpServletRequest request) {
        this(request, pathIn(request), true);
    }

    /** Goes by a path from the server's root. */
    public ServletView(HttpServletRequest request, String path) {
        this(request, path, false);
    }

    private ServletView(HttpServletRequest request, String path, boolean inApplication) {
        this.request = request;
        this.path = path;
        this.inApplication = inApplication;
    }

    public static String pathIn(HttpServletRequest request) {
        String info = request.getPathInfo();
        return info == null
                ? request.getServletPath()
                : request.getServletPath().concat(info);
    }

    public HttpServletRequest request() {
        return request;
    }

    @Override
    public String path() {
        return path;
    }

    /** The request's own context path is spelled as the client chose. */
    @Override
    public String base() {
        return inApplication ? request.getServletContext().getContextPath() : "";
    }

    @Override
    public String scheme() {
        return request.getScheme();
    }

    @Override
    public int port() {
        return request.getServerPort();
    }

    @Override
    public String rawPath() {
        return request.getRequestURI();
    }

    @Override
    public List<String> headerNames() {
        return Collections.list(request.getHeaderNames());
    }

    @Override
    public boolean hasClientCertificate() {
        return request.getAttribute("jakarta.servlet.request.X509Certificate") != null;
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public String host() {
        return request.getServerName();
    }

    @Override
    public boolean isWelcomeFile() {
        String uri = request.getRequestURI();
        int lastSegment = uri.lastIndexOf('/') + 1;
        boolean named = lastSegment < uri.length() && ".%;".indexOf(uri.charAt(lastSegment)) < 0;
        return !named
                && !path.endsWith("/")
                && NO_NAME.matcher(uri).region(lastSegment, uri.length()).matches();
    }

    @Override
    public @Nullable String query() {
        return request.getQueryString();
    }

    @Override
    public String remoteAddress() {
        return request.getRemoteAddr();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public List<String> headers(String name) {
        return Collections.list(request.getHeaders(name));
    }

    @Override
    public @Nullable String cookie(String name) {
        Cookie[] cookies = request.getCookies();
        if (cookies != null) {
            for (Cookie cookie : cookies) {
                if (cookie.getName().equals(name)) {
                    return cookie.getValue();
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable String user() {
        try {
            Principal principal = request.getUserPrincipal();
            return principal == null ? null : principal.getName();
        } catch (IllegalArgumentException malformedCredentials) {
            // On an unprotected path Jetty authenticates only now, and throws if the credentials are no Base64.
            return null;
        }
    }

    @Override
    public boolean hasRole(String role) {
        return user() != null && request.isUserInRole(role);
    }

    @Override
    public @Nullable String session() {
        HttpSession session = request.getSession(false);
        return session == null ? null : session.getId();
    }

    @Override
    public @Nullable Object attribute(String name) {
        return request.getAttribute(name);
    }
}
