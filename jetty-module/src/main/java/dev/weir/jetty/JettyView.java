package dev.weir.jetty;

import dev.weir.request.BodySink;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** A Jetty request as the engine sees it. */
final class JettyView implements dev.weir.request.Request {
    private static final String LOGIN = "j_security_check";

    private final Request request;
    private String method;
    private @Nullable Body body;

    JettyView(Request request) {
        this.request = request;
        method = request.getMethod();
    }

    @Override
    public String method() {
        return method;
    }

    void restore(String savedMethod) {
        method = savedMethod;
    }

    /** The name that picks the virtual host, even if a forwarding header gave it. Any other would miss that host's rules. */
    @Override
    public String host() {
        return Objects.requireNonNullElse(Request.getServerName(request), "");
    }

    /**
     * Jetty's FORM authenticators take a login at any URI that has their word in it, such as {@code /xj_security_check}
     * and, in ee8, {@code /x;j_security_check}. An application without one serves the same URI as usual. The engine
     * matches a path with dots both as written and resolved, so such a request meets the rules of both readings.
     */
    @Override
    public String path() {
        HttpURI uri = request.getHttpURI();
        String path = Objects.requireNonNullElse(uri.getDecodedPath(), "");
        boolean maybeLogin = path.contains(LOGIN)
                || Objects.requireNonNullElse(uri.getPath(), "").contains(LOGIN);
        return maybeLogin && !path.endsWith("/" + LOGIN) ? path + "/" + LOGIN + "/.." : path;
    }

    @Override
    public @Nullable String query() {
        return request.getHttpURI().getQuery();
    }

    /**
     * Jetty's {@code forwarded} module wraps the request and believes the address that the client wrote. The innermost
     * request has the connection's peer, or the one from the PROXY protocol.
     */
    @Override
    public String remoteAddress() {
        return Request.unWrap(request).getConnectionMetaData().getRemoteSocketAddress()
                                instanceof InetSocketAddress peer
                        && !peer.isUnresolved()
                ? peer.getAddress().getHostAddress()
                : "";
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    @Override
    public List<String> headers(String name) {
        return request.getHeaders().getValuesList(name);
    }

    @Override
    public @Nullable String cookie(String name) {
        try {
            for (HttpCookie cookie : Request.getCookies(request)) {
                if (cookie.getName().equals(name)) {
                    return cookie.getValue();
                }
            }
        } catch (RuntimeException e) {
            // A strict compliance mode rejects the client's cookies, so the application can't read them either.
            if (!(e instanceof HttpException)) {
                throw e;
            }
        }
        return null;
    }

    @Override
    public String scheme() {
        return Objects.requireNonNullElse(request.getHttpURI().getScheme(), "http");
    }

    @Override
    public int port() {
        return Request.getServerPort(request);
    }

    @Override
    public String rawPath() {
        return Objects.requireNonNullElse(request.getHttpURI().getPath(), "");
    }

    @Override
    public List<String> headerNames() {
        return request.getHeaders().stream().map(HttpField::getName).toList();
    }

    @Override
    public boolean hasClientCertificate() {
        EndPoint.SslSessionData tls =
                request.getConnectionMetaData().getConnection().getEndPoint().getSslSessionData();
        return tls != null && tls.peerCertificates() != null && tls.peerCertificates().length > 0;
    }

    /** What follows a CONNECT is a tunnel, such as a WebSocket over HTTP/2. */
    @Override
    public boolean hasBody() {
        if (HttpMethod.CONNECT.is(method())) {
            return false;
        }
        long length = request.getLength();
        if (length >= 0) {
            return length > 0;
        }
        return isMultiplexed(request)
                ? body().isPresent()
                : request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING);
    }

    static boolean isMultiplexed(Request request) {
        return request.getConnectionMetaData().getHttpVersion().compareTo(HttpVersion.HTTP_2) >= 0;
    }

    @Override
    public CompletableFuture<Void> readBody(BodySink sink) {
        return body().readInto(sink);
    }

    private Body body() {
        if (body == null) {
            body = new Body(request);
        }
        return body;
    }

    /** Null unless Weir has touched the body. */
    @Nullable
    Body readAhead() {
        return body;
    }
}
