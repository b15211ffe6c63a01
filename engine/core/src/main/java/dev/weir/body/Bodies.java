package dev.weir.body;

import dev.weir.request.Request;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Opens buffers for bodies, and keeps their total within the cap. */
public final class Bodies {
    private final BodyLimits limits;
    private final LongSupplier micros;
    private final AtomicLong held;

    public Bodies(BodyLimits limits) {
        this(limits, () -> System.nanoTime() / 1000);
    }

    /** Takes the time, in microseconds from any origin, from {@code micros}. */
    public Bodies(BodyLimits limits, LongSupplier micros) {
        this(limits, micros, new AtomicLong());
    }

    private Bodies(BodyLimits limits, LongSupplier micros, AtomicLong held) {
        this.limits = limits;
        this.micros = micros;
        this.held = held;
    }

    /** The same total, under other limits. */
    public Bodies within(BodyLimits other) {
        return new Bodies(other, micros, held);
    }

    /** Starts the deadline. The caller must {@link BodyBuffer#release} the buffer when the request ends. */
    public BodyBuffer open(Request request) {
        long deadline = micros.getAsLong() + limits.timeout().toNanos() / 1000;
        return new BodyBuffer(this, request, limits.maxSize(), () -> deadline - micros.getAsLong());
    }

    /** The bytes that now count toward the total. */
    long held() {
        return held.get();
    }

    boolean take(long bytes) {
        long most = limits.maxTotal() - bytes;
        return held.getAndUpdate(now -> now <= most ? now + bytes : now) <= most;
    }

    void giveBack(long bytes) {
        held.addAndGet(-bytes);
    }
}
