package dev.weir.filter;

import dev.weir.request.BodySink;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The filter's view of a request. It reads a body on the request's thread, and has a wrapper replay it. */
final class FilterView extends ServletView {
    private static final int CHUNK = 4096;
    private static final String SPRINGS_WRAPPERS = "org.springframework.web.filter.ForwardedHeaderFilter$";

    private final JettyPeer peer;
    private @Nullable ByteBuffer body;
    private boolean presumedEmpty;
    private boolean asText;

    FilterView(HttpServletRequest request, JettyPeer peer) {
        super(request);
        this.peer = peer;
    }

    @Override
    public String remoteAddress() {
        return peer.addressOf(unforwarded());
    }

    @Override
    public List<String> headers(String name) {
        return name.equalsIgnoreCase("X-Forwarded-For") || name.equalsIgnoreCase("Forwarded")
                ? Collections.list(unforwarded().getHeaders(name))
                : super.headers(name);
    }

    /**
     * The request beneath Spring's ForwardedHeaderFilter, which hides those headers and believes their leftmost entry,
     * the client's own. An address that a later filter has chosen stands.
     */
    private HttpServletRequest unforwarded() {
        ServletRequest layer = request();
        while (layer instanceof ServletRequestWrapper wrapper) {
            layer = wrapper.getRequest();
            if (wrapper.getClass().getName().startsWith(SPRINGS_WRAPPERS)
                    && Objects.equals(wrapper.getRemoteAddr(), request().getRemoteAddr())) {
                return (HttpServletRequest) layer;
            }
        }
        return request();
    }

    /** What the application must be given instead of the request, if anything. */
    @Nullable
    ReplayedRequest replay() {
        if (body == null && !presumedEmpty) {
            return null;
        }
        return new ReplayedRequest(request(), body == null ? ByteBuffer.allocate(0) : body, asText);
    }

    /**
     * Over HTTP/2 only a blocking read could tell that a plain GET has no body. So one with neither a length nor a type
     * is presumed to have none, and the application is then kept from reading what the rules haven't seen.
     */
    @Override
    public boolean hasBody() {
        HttpServletRequest request = request();
        long length = request.getContentLengthLong();
        if (length >= 0) {
            return length > 0;
        }
        if (request.getProtocol().startsWith("HTTP/1")) {
            return header("Transfer-Encoding") != null;
        }
        presumedEmpty = request.getContentType() == null
                && List.of("GET", "HEAD", "OPTIONS").contains(method());
        return !presumedEmpty;
    }

    /** The Servlet API can't limit one read, so the deadline is checked as each returns. */
    @Override
    public CompletableFuture<Void> readBody(BodySink sink) {
        try {
            copy(sink);
            body = sink.bytes();
            return CompletableFuture.completedFuture(null);
        } catch (IOException | RuntimeException e) {
            if (sink.timeLeft() == 0
                    || e instanceof InterruptedIOException
                    || e.getCause() instanceof TimeoutException) {
                sink.timedOut();
            }
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public List<String> consumedParameters(String name) {
        if (body == null || body.hasRemaining()) {
            return List.of();
        }
        try {
            String[] values = request().getParameterValues(name);
            return values == null ? List.of() : List.of(values);
        } catch (RuntimeException malformed) {
            // The container won't give the application any either.
            return List.of();
        }
    }

    private void copy(BodySink sink) throws IOException {
        InputStream in;
        try {
            in = request().getInputStream();
        } catch (IllegalStateException readerTaken) {
            asText = true;
            copy(request().getReader(), sink);
            return;
        }
        byte[] chunk = new byte[CHUNK];
        int count = in.read(chunk);
        while (count >= 0 && sink.accept(ByteBuffer.wrap(chunk, 0, count))) {
            count = in.read(chunk);
        }
    }

    /** After an earlier filter's {@code getReader}, what is left of the body is to be had only as text. */
    private void copy(Reader reader, BodySink sink) throws IOException {
        Charset charset = Charset.forName(Objects.requireNonNullElse(request().getCharacterEncoding(), "ISO-8859-1"));
        char[] chunk = new char[CHUNK + 1];
        for (int count = reader.read(chunk, 0, CHUNK); count > 0; count = reader.read(chunk, 0, CHUNK)) {
            if (Character.isHighSurrogate(chunk[count - 1])) {
                count += Math.max(0, reader.read(chunk, count, 1));
            }
            if (!sink.accept(charset.encode(new String(chunk, 0, count)))) {
                return;
            }
        }
    }
}
