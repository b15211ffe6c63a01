package dev.weir.filter;

import dev.weir.cache.Capture;
import dev.weir.gate.Visit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A response that tells the visit when it is about to be committed, and copies itself to the cache's capture if there
 * is one. It is public for the Tomcat valve; applications don't need it.
 */
public class WatchedResponse extends WatchedHead {
    private final HttpServletRequest request;
    private @Nullable WatchedOutput output;
    private @Nullable WatchedWriter writer;
    private boolean forwarded;
    private boolean closed;

    /** Begins the capture, so Weir's own headers must be on {@code response} by now. */
    public WatchedResponse(
            Visit visit, @Nullable Capture capture, HttpServletRequest request, HttpServletResponse response) {
        super(response, new Recording(visit, capture, request, response));
        this.request = request;
    }

    /** The request headers to hide from the application. */
    protected List<String> hiddenHeaders() {
        return recording.hiddenHeaders;
    }

    /** Tells that the application has returned, and goes on asynchronously. */
    protected void suspend() throws IOException {
        if (recording.hasBytes()) {
            recording.takeHead();
        }
    }

    /** Tells that the application has ended normally. Call it before the container commits, where that is possible. */
    public void finish() throws IOException {
        recording.finish();
    }

    /** Tells of an exception, a time-out or an abort. Returns whether a stale copy has been sent instead. */
    public boolean fail() throws IOException {
        return recording.fail();
    }

    /** Tells that the container has recycled the response, which must be left alone. */
    public void drop() {
        recording.drop();
    }

    /** Tells that the response must not be stored, since writes may go round this wrapper. */
    protected void spoil() {
        recording.spoil();
    }

    /** Whether the container silently drops what is written now, as Tomcat does once a forward has returned. */
    protected boolean dropsWrites() {
        DispatcherType type = request.getDispatcherType();
        forwarded |= type == DispatcherType.FORWARD;
        return forwarded && type == DispatcherType.REQUEST && !request.isAsyncStarted();
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        noticeForward();
        ServletOutputStream out = super.getOutputStream();
        if (output == null || output.out != out) {
            output = new WatchedOutput(this, recording, out);
        }
        return output;
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        if (recording.isReplaced()) {
            return new PrintWriter(Writer.nullWriter());
        }
        noticeForward();
        PrintWriter out = super.getWriter();
        if (writer == null || writer.writer != out) {
            writer = new WatchedWriter(this, recording, out);
        }
        return writer;
    }

    @Override
    public void flushBuffer() throws IOException {
        try {
            if (recording.flush()) {
                super.flushBuffer();
            }
        } catch (IOException e) {
            recording.abort();
            throw e;
        }
    }

    @Override
    public void resetBuffer() {
        if (!recording.isReplaced()) {
            super.resetBuffer();
            recording.bufferWasReset();
        }
    }

    @Override
    public void reset() {
        if (recording.changeHead()) {
            super.reset();
            recording.bufferWasReset();
            recording.length = -1;
            recording.language = null;
            writer = null;
        }
    }

    boolean record(byte[] bytes, int offset, int count) throws IOException {
        if (count > 0 && (closed || dropsWrites())) {
            recording.spoil();
        }
        return recording.write(bytes, offset, count);
    }

    /** Returns whether to close the container's stream or writer. */
    boolean close() throws IOException {
        closed = true;
        return recording.takeHead();
    }

    /** Whether an exception that nobody reported could have ended the response with no sign of that. */
    boolean mayBeCutShort() {
        return !closed && recording.length < 0 && recording.mayBeCommitted();
    }

    boolean isOnJetty() {
        return Container.of(request).isJetty();
    }

    /**
     * For a forward, Jetty empties its buffer behind the wrappers' backs. The only trace is that the buffer's size,
     * which is fixed by the first byte, can be set again.
     */
    private void noticeForward() {
        if (recording.hasBytes() && !isCommitted() && isOnJetty()) {
            HttpServletResponse root = ResponseHeaders.root(this);
            try {
                root.setBufferSize(root.getBufferSize());
                recording.bufferWasReset();
                writer = null;
            } catch (IllegalStateException stillWritten) {
                // The application has merely asked for its output again.
            }
        }
    }
}
