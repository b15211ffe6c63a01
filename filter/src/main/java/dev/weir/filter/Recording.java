package dev.weir.filter;

import dev.weir.cache.Capture;
import dev.weir.cache.Edits;
import dev.weir.cache.Lookup;
import dev.weir.cache.ResponseCache;
import dev.weir.gate.Visit;
import dev.weir.request.Header;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a capture with what a {@link WatchedResponse} sees.
 *
 * <p>Nothing is held back from the container. An application may set headers after it has begun to write, so the head
 * is taken only when the container could be about to commit it, and until then the bytes are kept aside as well.
 */
final class Recording {
    /** Jetty commits on a single write of more than this, however large its buffer is. */
    private static final int SAFELY_BUFFERED = 8192;

    private final Visit visit;
    private final @Nullable Capture capture;
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final List<Header> front;
    private final ByteArrayOutputStream early = new ByteArrayOutputStream();
    final List<String> hiddenHeaders;

    // Containers don't list these among the headers.
    long length = -1;

    @Nullable
    String language;

    /** An earlier filter may hold a cookie back until it commits the response, and so may a container. */
    volatile boolean addedCookie;

    private volatile boolean eager;
    private volatile boolean hasBytes;
    private volatile boolean headTaken;
    private volatile boolean spoiled;
    private volatile boolean replaced;
    private volatile boolean aborted;
    private volatile boolean flushed;
    private long written;

    Recording(Visit visit, @Nullable Capture capture, HttpServletRequest request, HttpServletResponse response) {
        this.visit = visit;
        this.capture = capture;
        this.request = request;
        this.response = response;
        // A wrapper in front may be a compressor, which changes the headers on the first byte.
        eager = response instanceof ServletResponseWrapper;
        front = capture == null ? List.of() : ResponseHeaders.of(response);
        hiddenHeaders = capture == null ? List.of() : capture.begin(front);
    }

    /** Whether a stale copy has been sent, so that whatever the application still does is to be dropped. */
    boolean isReplaced() {
        return replaced;
    }

    boolean hasBytes() {
        return hasBytes;
    }

    /** Notes bytes that are about to be written, and returns whether to write them. */
    boolean write(byte[] bytes, int offset, int count) throws IOException {
        written += count;
        if (!headTaken && (eager || mayBeCommitted() || request.isAsyncStarted())) {
            takeHead();
        }
        hasBytes |= count > 0;
        if (!headTaken) {
            early.write(bytes, offset, count);
        } else if (capture != null) {
            capture.write(ByteBuffer.wrap(bytes, offset, count));
        }
        return !replaced;
    }

    /** Whether what the application has done so far may have made the container send the head. */
    boolean mayBeCommitted() {
        return flushed
                || written >= Math.min(SAFELY_BUFFERED, response.getBufferSize())
                || (length >= 0 && written >= length);
    }

    /** Notes a flush that is about to be made, and returns whether to make it. */
    boolean flush() throws IOException {
        flushed = true;
        return takeHead();
    }

    /** Notes that a write has failed. An application may swallow that and end normally, with half a response. */
    void abort() {
        aborted = true;
        spoil();
    }

    boolean isAborted() {
        return aborted;
    }

    /** Notes a Content-Length that is about to be set, which commits the response if that much is written. */
    void lengthIs(long bytes) throws IOException {
        length = bytes;
        if (hasBytes && bytes >= 0 && bytes <= written) {
            takeHead();
        }
    }

    /** Notes a change to the head. One that comes too late for the capture may still reach the client. */
    boolean changeHead() {
        if (headTaken && !response.isCommitted()) {
            spoil();
        }
        return !replaced;
    }

    /** Notes that the buffer was emptied. That is how a forward starts, and Tomcat ends one without telling. */
    void bufferWasReset() {
        if (headTaken && hasBytes) {
            spoil();
        }
        early.reset();
        written = 0;
        hasBytes = false;
        eager = true;
    }

    void takeHeadAtFirstByte() {
        eager = true;
    }

    /** Notes that the client may get something other than what was recorded. */
    void spoil() {
        spoiled = true;
    }

    /** Returns whether to go on with what would commit the response. */
    boolean takeHead() throws IOException {
        return headTaken ? !replaced : takeHead(response.getStatus());
    }

    synchronized boolean takeHead(int status) throws IOException {
        if (headTaken) {
            return !replaced;
        }
        visit.committing(status, List.copyOf(response.getHeaders(ResponseCache.PURGE_HEADER)));
        if (capture != null) {
            spoiled |= response.isCommitted();
            Capture.Step step = capture.head(status, lines());
            if (step instanceof Edits edits) {
                apply(edits);
                capture.write(ByteBuffer.wrap(early.toByteArray()));
            } else {
                replace((Lookup.Answer) step);
            }
        }
        headTaken = true;
        return !replaced;
    }

    /** Ends the capture as a failure, and returns whether a stale copy stands in for the response. */
    synchronized boolean fail() throws IOException {
        // A worker that writes after a time-out must not have headers set on a response that was recycled.
        headTaken = true;
        Lookup.Answer stale = capture == null ? null : capture.fail();
        if (stale != null) {
            replace(stale);
        }
        return replaced;
    }

    /** Ends the capture as a failure, and leaves the response alone. */
    void drop() {
        headTaken = true;
        if (capture != null) {
            capture.fail();
        }
    }

    void finish() throws IOException {
        takeHead();
        if (capture != null && spoiled) {
            capture.fail();
        } else if (capture != null) {
            capture.complete(response.getStatus(), lines());
        }
    }

    /** The head may be taken within an include, where containers ignore headers. Yet it must be marked private. */
    private void apply(Edits edits) {
        int before = cacheStatuses();
        ResponseHeaders.apply(edits, response);
        if (cacheStatuses() == before && !edits.add().isEmpty() && !response.isCommitted()) {
            ResponseHeaders.applyWithinInclude(edits, response, Container.of(request));
        }
    }

    private int cacheStatuses() {
        return response.getHeaders("Cache-Status").size();
    }

    private void replace(Lookup.Answer stale) throws IOException {
        if (!response.isCommitted()) {
            replaced = true;
            headTaken = true;
            ResponseHeaders.restore(front, response);
            Verdicts.send(stale, response);
            response.flushBuffer();
        }
    }

    private List<Header> lines() {
        List<Header> lines = ResponseHeaders.withAllCookies(response);
        if (addedCookie || (request instanceof WatchedRequest watched && watched.startsSession())) {
            addIfAbsent(lines, ResponseHeaders.SET_COOKIE, "pending");
        }
        if (length >= 0) {
            addIfAbsent(lines, "Content-Length", Long.toString(length));
        }
        if (language != null) {
            addIfAbsent(lines, "Content-Language", language);
        }
        return lines;
    }

    private static void addIfAbsent(List<Header> lines, String name, String value) {
        if (lines.stream().noneMatch(line -> line.name().equalsIgnoreCase(name))) {
            lines.add(new Header(name, value));
        }
    }
}
