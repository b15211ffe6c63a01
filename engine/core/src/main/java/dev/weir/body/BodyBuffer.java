package dev.weir.body;

import dev.weir.request.BodySink;
import dev.weir.request.Request;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One request's body. It is synchronized because a time-out or an abort may race with the thread that feeds it. */
public final class BodyBuffer implements BodySink {
    /** So much of each body is outside the total, so that stalled uploads can't lock out logins. */
    private static final int FREE = 16 << 10;

    private final Bodies bodies;
    private final Request request;
    private final int maxSize;
    private final long announced;
    private final LongSupplier timeLeft;

    private byte[] data = new byte[0];
    private int size;
    private int taken;
    private boolean released;
    private @Nullable Rejection refusal;
    private @Nullable Fields fields;

    BodyBuffer(Bodies bodies, Request request, int maxSize, LongSupplier timeLeft) {
        this.bodies = bodies;
        this.request = request;
        this.maxSize = maxSize;
        this.timeLeft = timeLeft;
        announced = announced(request.header("Content-Length"));
        refusal = announced > maxSize ? Rejection.tooLarge() : null;
    }

    /** Whether {@link #fields} will throw, so that nothing more need be read. */
    public synchronized boolean isRefused() {
        return refusal != null;
    }

    /**
     * The request's fields, once reading has ended.
     *
     * @throws Rejection with 413 if the body is too large, 408 if it came too slowly, and 503 if there was no room
     */
    public synchronized Fields fields() {
        if (refusal != null) {
            throw refusal;
        }
        if (fields == null) {
            fields = new Fields(request, bytes());
        }
        return fields;
    }

    /** Gives this body's share of the total back, once. What was accepted stays readable. */
    public synchronized void release() {
        released = true;
        bodies.giveBack(taken);
        taken = 0;
    }

    @Override
    public synchronized boolean accept(ByteBuffer bytes) {
        int count = bytes.remaining();
        if (refusal != null) {
            return false;
        }
        if (count > maxSize - size) {
            return refuse(Rejection.tooLarge());
        }
        if (released || timeLeft() == 0) {
            return refuse(Rejection.tooSlow());
        }
        if (size + count > data.length && !grow(size + count)) {
            return refuse(Rejection.noRoom());
        }
        bytes.get(data, size, count);
        size += count;
        return true;
    }

    @Override
    public long timeLeft() {
        return Math.max(0, timeLeft.getAsLong());
    }

    @Override
    public synchronized void timedOut() {
        if (refusal == null) {
            refuse(Rejection.tooSlow());
        }
    }

    @Override
    public synchronized ByteBuffer bytes() {
        return ByteBuffer.wrap(data, 0, size).slice().asReadOnlyBuffer();
    }

    /** Doubles, but never past what may still come, and never out of the free part before the bytes do. */
    private boolean grow(int needed) {
        long ceiling = Math.min(needed <= FREE ? FREE : maxSize, needed <= announced ? announced : maxSize);
        int capacity = (int) Math.min(ceiling, Math.max(needed, 2L * data.length));
        int more = Math.max(0, capacity - FREE) - taken;
        if (more > 0 && !bodies.take(more)) {
            return false;
        }
        taken += more;
        data = Arrays.copyOf(data, capacity);
        return true;
    }

    private boolean refuse(Rejection reason) {
        refusal = reason;
        data = new byte[0];
        size = 0;
        release();
        return false;
    }

    private static long announced(@Nullable String contentLength) {
        try {
            return contentLength == null ? -1 : Long.parseLong(contentLength.strip());
        } catch (NumberFormatException e) {
            // Framing is the container's business, and the bytes are counted as they come.
            return -1;
        }
    }
}
