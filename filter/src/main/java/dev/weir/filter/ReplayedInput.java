package dev.weir.filter;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A body that has been read already, as a stream. A {@link ReadListener} is called as a container would call it: on a
 * container thread, one call at a time, and not before the dispatch that set it has returned.
 */
final class ReplayedInput extends ServletInputStream {
    private final ServletRequest request;
    private final ByteBuffer bytes;
    private @Nullable ReadListener listener;
    private @Nullable AsyncContext async;

    /** Whether the application is in its first dispatch or in a call to its listener. */
    private boolean busy = true;

    private boolean announced;
    private boolean done;

    ReplayedInput(ServletRequest request, ByteBuffer bytes) {
        this.request = request;
        this.bytes = bytes.slice();
    }

    /** Takes all that is left, as a container does to parse it. */
    synchronized ByteBuffer drain() {
        ByteBuffer rest = bytes.slice();
        bytes.position(bytes.limit());
        return rest;
    }

    @Override
    public synchronized int read() {
        return isFinished() ? -1 : Byte.toUnsignedInt(bytes.get());
    }

    @Override
    public synchronized int read(byte[] into, int offset, int most) {
        Objects.checkFromIndexSize(offset, most, into.length);
        if (most == 0) {
            return 0;
        }
        if (isFinished()) {
            return -1;
        }
        int count = Math.min(most, bytes.remaining());
        bytes.get(into, offset, count);
        return count;
    }

    @Override
    public synchronized int available() {
        return bytes.remaining();
    }

    /** A reader on a thread of its own has dealt with the last bytes once it asks for more, and not before. */
    @Override
    public synchronized boolean isFinished() {
        if (bytes.hasRemaining()) {
            return false;
        }
        callListener();
        return true;
    }

    @Override
    public synchronized boolean isReady() {
        return !isFinished() || listener == null || Container.of(request).isJetty();
    }

    @Override
    public synchronized void setReadListener(ReadListener readListener) {
        Objects.requireNonNull(readListener, "readListener");
        if (listener != null || !request.isAsyncStarted()) {
            throw new IllegalStateException("a ReadListener can be set only once, and only after startAsync");
        }
        listener = readListener;
        async = request.getAsyncContext();
        callListener();
    }

    /** Tells that the first dispatch, or a call to the listener, has returned. */
    synchronized void resume() {
        busy = false;
        callListener();
    }

    private void callListener() {
        ReadListener target = listener;
        if (target == null || async == null || busy || done || (announced && bytes.hasRemaining())) {
            return;
        }
        boolean allRead = !bytes.hasRemaining();
        busy = true;
        announced = true;
        done = allRead;
        try {
            async.start(() -> call(target, allRead));
        } catch (IllegalStateException requestHasEnded) {
            done = true;
        }
    }

    private void call(ReadListener target, boolean allRead) {
        try {
            if (allRead) {
                target.onAllDataRead();
            } else {
                target.onDataAvailable();
            }
        } catch (IOException | RuntimeException e) {
            // It stays busy, since nothing may follow an error.
            target.onError(e);
            return;
        }
        resume();
    }
}
