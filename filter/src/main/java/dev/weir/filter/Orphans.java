package dev.weir.filter;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds async requests that the container has dropped without a word. Tomcat does so when a write fails or a stream is
 * reset just as the dispatch returns, and Jetty when an async dispatch fails after the commit. Each such abort would
 * cost a permit or a tarpit's seat for good. It is public for the Tomcat valve; applications don't need it.
 */
public final class Orphans {
    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(250);

    private final Map<Listener, Signs> suspended = new ConcurrentHashMap<>();
    private final AtomicLong lastSweep = new AtomicLong(System.nanoTime());

    /** Hears of a request's end, one way or the other. */
    public interface Listener extends AsyncListener {
        /** The request and its response may be another client's by now. This can also follow {@code onComplete}. */
        void onLost();
    }

    /** Adds the listener to the request's current round of async work. */
    public void listen(Listener listener, AsyncContext async, ServletRequest request) {
        ServletRequest root = Container.root(request);
        boolean http2 = "HTTP/2.0".equals(root.getProtocol());
        suspended.put(listener, new Signs(async, root, Container.of(root).isJetty(), http2));
        async.addListener(listener);
    }

    public void forget(Listener listener) {
        suspended.remove(listener);
    }

    /** Arriving requests do this, so that it takes no thread. */
    public void sweep() {
        if (suspended.isEmpty()) {
            return;
        }
        long last = lastSweep.get();
        long now = System.nanoTime();
        if (now - last >= INTERVAL && lastSweep.compareAndSet(last, now)) {
            suspended.forEach((listener, signs) -> {
                if (signs.showRecycling() && suspended.remove(listener, signs)) {
                    listener.onLost();
                }
            });
        }
    }

    private record Signs(AsyncContext async, ServletRequest request, boolean jetty, boolean http2) {

        boolean showRecycling() {
            try {
                if (jetty) {
                    // The context of an aborted request stays usable, but loses the event that holds the request.
                    async.getRequest();
                    return false;
                }
                async.getTimeout();
                // Of a dropped stream, Tomcat recycles only what lies beneath the servlet layer.
                return http2 && request.getProtocol() == null;
            } catch (RuntimeException recycled) {
                return true;
            }
        }
    }
}
