package dev.weir.request;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A request that no container stands behind: one from a log, a command line or a proxy's question. Describe it fully,
 * on one thread, before the gate sees it. Unless told otherwise, it goes from 127.0.0.1 to http://localhost.
 */
public final class PlainRequest implements Request {
    private final String method;
    private final String rawPath;
    private final @Nullable String query;
    private final List<Header> headers = new ArrayList<>(0);
    private String base = "";
    private String path;
    private String scheme = "http";
    private String host = "localhost";
    private int port;
    private String remoteAddress = "127.0.0.1";
    private @Nullable ByteBuffer body;

    private PlainRequest(String method, String target) {
        int mark = target.indexOf('?');
        this.method = method;
        rawPath = mark < 0 ? target : target.substring(0, mark);
        query = mark < 0 ? null : target.substring(mark + 1);
        path = Paths.routed(rawPath);
    }

    /**
     * The path is decoded and normalised as by Tomcat. Punctuation that browsers leave unencoded, such as {@code [} and
     * {@code |}, is accepted, as other servers accept it.
     *
     * @param target as sent: {@code /path?query}, or a whole URL, which also gives the scheme, host and port
     * @throws IllegalArgumentException if a container would answer 400. The message says why, and quotes no input.
     */
    public static PlainRequest of(String method, String target) {
        if (target.startsWith("/")) {
            return new PlainRequest(method, target);
        }
        boolean secure = target.regionMatches(true, 0, "https://", 0, 8);
        if (!secure && !target.regionMatches(true, 0, "http://", 0, 7)) {
            throw new IllegalArgumentException("the target is neither a path that starts with / nor an HTTP URL");
        }
        int start = secure ? 8 : 7;
        int end = start;
        while (end < target.length() && "/?#".indexOf(target.charAt(end)) < 0) {
            end++;
        }
        String authority = target.substring(start, end);
        return new PlainRequest(method, (target.startsWith("/", end) ? "" : "/") + target.substring(end))
                .withScheme(secure ? "https" : "http")
                .withHost(authority.substring(authority.lastIndexOf('@') + 1));
    }

    private PlainRequest withScheme(String scheme) {
        this.scheme = scheme.equalsIgnoreCase("https") ? "https" : "http";
        return this;
    }

    /** Takes what a Host header holds. A port that isn't a number counts as the scheme's own. */
    public PlainRequest withHost(String authority) {
        int colon = authority.indexOf(':', authority.indexOf(']') + 1);
        host = colon < 0 ? authority : authority.substring(0, colon);
        try {
            port = colon < 0 ? 0 : Integer.parseInt(authority, colon + 1, authority.length(), 10);
        } catch (NumberFormatException notANumber) {
            port = 0;
        }
        return this;
    }

    public PlainRequest withRemoteAddress(String address) {
        remoteAddress = address;
        return this;
    }

    /** Adds a line. A Host header doesn't change {@link #host}. */
    public PlainRequest withHeader(String name, String value) {
        headers.add(new Header(name, value));
        return this;
    }

    /** The bytes are not copied, and no Content-Type or Content-Length is added. */
    public PlainRequest withBody(byte[] bytes) {
        body = ByteBuffer.wrap(bytes);
        return this;
    }

    /**
     * Makes {@link #path} start within an application, as it does for the filter.
     *
     * @param contextPath such as {@code /shop}, or empty
     * @return false, with nothing changed, if the request is for another application
     */
    public boolean enter(String contextPath) {
        int end = contextPath.length();
        if (!path.startsWith(contextPath) || (path.length() > end && path.charAt(end) != '/')) {
            return false;
        }
        base = contextPath;
        path = path.length() == end ? "/" : path.substring(end);
        return true;
    }

    @Override
    public String base() {
        return base;
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public String host() {
        return host;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public @Nullable String query() {
        return query;
    }

    @Override
    public String remoteAddress() {
        return remoteAddress;
    }

    @Override
    public @Nullable String header(String name) {
        for (Header header : headers) {
            if (header.name().equalsIgnoreCase(name)) {
                return header.value();
            }
        }
        return null;
    }

    @Override
    public List<String> headers(String name) {
        List<String> lines = new ArrayList<>(0);
        for (Header header : headers) {
            if (header.name().equalsIgnoreCase(name)) {
                lines.add(header.value());
            }
        }
        return lines;
    }

    @Override
    public @Nullable String cookie(String name) {
        for (String line : headers("Cookie")) {
            for (String pair : line.split(";", -1)) {
                int equals = pair.indexOf('=');
                if (equals > 0 && pair.substring(0, equals).trim().equals(name)) {
                    String value = pair.substring(equals + 1).trim();
                    boolean quoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
                    return quoted ? value.substring(1, value.length() - 1) : value;
                }
            }
        }
        return null;
    }

    @Override
    public String scheme() {
        return scheme;
    }

    @Override
    public int port() {
        if (port > 0) {
            return port;
        }
        return scheme.equals("https") ? 443 : 80;
    }

    @Override
    public String rawPath() {
        return rawPath;
    }

    @Override
    public List<String> headerNames() {
        return headers.stream().map(Header::name).toList();
    }

    @Override
    public boolean hasClientCertificate() {
        return false;
    }

    @Override
    public boolean hasBody() {
        return body != null && body.hasRemaining();
    }

    @Override
    public CompletableFuture<Void> readBody(BodySink sink) {
        if (body != null) {
            sink.accept(body.asReadOnlyBuffer());
        }
        return CompletableFuture.completedFuture(null);
    }
}
