package dev.weir.jetty;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.eclipse.jetty.server.HttpStream;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the time that Weir makes a request wait from counting as the client's silence.
 *
 * <p>On HTTP/1 it overrules the time-outs. Any one of Jetty's idle listeners can fail a request, and a servlet
 * context's does until the servlet runs, so the listeners of the handlers behind Weir are asked through this one. On
 * HTTP/2 it turns the time-out off, since Jetty 12.1 resets a stream at the second whatever the listeners say.
 */
final class IdleGuard {
    private final Request request;
    private @Nullable Predicate<TimeoutException> listeners;
    private boolean registered;
    private boolean waiting;
    private boolean waitedInThisPeriod;

    IdleGuard(Request request) {
        this.request = request;
    }

    void add(Predicate<TimeoutException> listener) {
        synchronized (this) {
            listeners = listeners == null ? listener : listeners.or(listener);
        }
        register();
    }

    <T> CompletableFuture<T> during(CompletableFuture<T> wait) {
        if (JettyView.isMultiplexed(request)) {
            return withoutTimeout(wait);
        }
        setWaiting(true);
        register();
        return wait.whenComplete((result, failure) -> setWaiting(false));
    }

    /** A stream's period starts anew when its time-out is set, which a connection's does not. */
    private <T> CompletableFuture<T> withoutTimeout(CompletableFuture<T> wait) {
        AtomicReference<HttpStream> found = new AtomicReference<>();
        request.addHttpStreamWrapper(stream -> {
            found.set(stream);
            return stream;
        });
        HttpStream stream = Objects.requireNonNull(found.get());
        long timeout = stream.getIdleTimeout();
        stream.setIdleTimeout(0);
        return wait.whenComplete((result, failure) -> stream.setIdleTimeout(timeout));
    }

    private synchronized void setWaiting(boolean waiting) {
        this.waiting = waiting;
        waitedInThisPeriod = true;
    }

    private void register() {
        synchronized (this) {
            if (registered) {
                return;
            }
            registered = true;
        }
        request.addIdleTimeoutListener(this::isFatal);
    }

    private boolean isFatal(TimeoutException timeout) {
        Predicate<TimeoutException> others;
        synchronized (this) {
            if (waitedInThisPeriod) {
                waitedInThisPeriod = waiting;
                return false;
            }
            others = listeners;
        }
        return others == null || others.test(timeout);
    }
}
