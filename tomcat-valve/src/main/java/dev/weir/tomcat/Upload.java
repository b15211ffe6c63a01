package dev.weir.tomcat;

import dev.weir.request.BodySink;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;
import org.apache.catalina.connector.InputBuffer;
import org.apache.catalina.connector.Request;
import org.apache.coyote.AbstractProcessor;
import org.apache.coyote.ActionCode;
import org.apache.coyote.ActionHook;
import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.ajp.AjpProcessor;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.SocketWrapperBase;

/** Reads a body on the worker thread, for no longer than the sink allows. */
final class Upload {
    private static final long LONGEST_PAUSE_NANOS = 10_000_000;

    private final Request request;
    private final InputBuffer input;
    private final BodySink sink;
    private final byte[] chunk = new byte[8192];

    Upload(Request request, BodySink sink) {
        this.request = request;
        this.sink = sink;
        input = Internals.inputOf(request);
    }

    /** Returns whether the sink got all of it. */
    boolean read() throws IOException {
        request.getCoyoteRequest().action(ActionCode.ACK, ContinueResponseTiming.ALWAYS);
        // Or else HTTP/2 would say "100 Continue" again, on the way to the application.
        request.getCoyoteRequest().setExpectation(false);
        try {
            for (int count = next(); count >= 0; count = next()) {
                if (!sink.accept(ByteBuffer.wrap(chunk, 0, count))) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            if (!(e instanceof SocketTimeoutException || e.getCause() instanceof SocketTimeoutException)) {
                throw e;
            }
            sink.timedOut();
            return false;
        } finally {
            if (sink.timeLeft() == 0 && !request.isFinished()) {
                // Tomcat would keep the thread, to wait for the rest and throw it away.
                request.getCoyoteRequest().action(ActionCode.DISABLE_SWALLOW_INPUT, null);
            }
        }
    }

    private int next() throws IOException {
        ActionHook hook = StandIn.connectionOf(request);
        if (hook instanceof Http11Processor || hook instanceof AjpProcessor) {
            return nextFrom(Internals.socketOf((AbstractProcessor) hook));
        }
        awaitStream();
        return input.read(chunk, 0, chunk.length);
    }

    private int nextFrom(SocketWrapperBase<?> socket) throws IOException {
        long usual = socket.getReadTimeout();
        long left = sink.timeLeft() / 1000 + 1;
        socket.setReadTimeout(usual > 0 ? Math.min(usual, left) : left);
        try {
            return input.read(chunk, 0, chunk.length);
        } finally {
            socket.setReadTimeout(usual);
        }
    }

    /** An HTTP/2 stream has no time-out of its own to shorten, and signals only to an async request. */
    private void awaitStream() throws IOException {
        long pause = 50_000;
        while (input.available() == 0 && !request.isFinished()) {
            if (sink.timeLeft() == 0) {
                throw new SocketTimeoutException();
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException();
            }
            LockSupport.parkNanos(pause);
            pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
        }
    }
}
