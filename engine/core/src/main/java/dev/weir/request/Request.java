package dev.weir.request;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A request. Only {@link #readBody} may read the body, and no method may throw because of what the client sent. */
public interface Request {

    String method();

    /** The host name that the client asked for, without a port. */
    String host();

    /** The decoded path that the container routes on, relative to where Weir is installed. */
    String path();

    /** Whether the client asked for a directory, and the container added a welcome file to {@link #path}. */
    default boolean isWelcomeFile() {
        return false;
    }

    /** The query string as sent, without the question mark. */
    @Nullable
    String query();

    /** The peer's address, in a form that the client can't choose. */
    String remoteAddress();

    /** The first line of this header. */
    @Nullable
    String header(String name);

    /** Every line of this header, in order. */
    List<String> headers(String name);

    /** The first cookie of this name, as the container parses it. */
    @Nullable
    String cookie(String name);

    /** What precedes {@link #path} in a URL: the context path for the filter, and nothing for a whole server. */
    default String base() {
        return "";
    }

    /** {@code http} or {@code https}, as the application would see it. */
    String scheme();

    /** The port that the client asked for, as the application would see it. */
    int port();

    /** The whole path as sent, undecoded and with its {@code ;parameters}, as {@code getRequestURI} gives it. */
    String rawPath();

    /** The name of every header, in any letter case. The cache can't tell that a request is anonymous without them. */
    List<String> headerNames();

    /** Whether the client presented a TLS certificate. Finding out must not start a handshake. */
    boolean hasClientCertificate();

    /** Whether a body follows the head. Over HTTP/2 no header need say so. */
    default boolean hasBody() {
        return false;
    }

    /**
     * Reads the body into {@code sink}, until it ends or the sink wants no more, and arranges for the application to
     * read the same bytes. It is called at most once. An adapter that may block returns a completed future; it fails
     * if the client aborts.
     */
    default CompletableFuture<Void> readBody(BodySink sink) {
        return CompletableFuture.completedFuture(null);
    }

    /** A form parameter's values if something in front of Weir has had the container consume the body, or else none. */
    default List<String> consumedParameters(String name) {
        return List.of();
    }
}
