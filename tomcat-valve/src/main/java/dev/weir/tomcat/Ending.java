package dev.weir.tomcat;

import dev.weir.cache.Capture;
import dev.weir.filter.Orphans;
import dev.weir.filter.ServletCompletion;
import dev.weir.filter.Settlement;
import dev.weir.gate.Visit;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.FilterChain;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionCode;
import org.jspecify.annotations.Nullable;

/**
 * Follows a request until the work on it has ended, and then completes its visit. The {@link Backstop} alone would be
 * too late: the client has the response by then, and its next request could find the permit still taken.
 */
final class Ending implements Orphans.Listener {
    /** For the requests of which not even the {@link Backstop} hears, as happens on HTTP/2. */
    static final Orphans ORPHANS = new Orphans();

    private final Visit visit;
    private final Settlement settlement;
    private final Request request;
    private final AtomicBoolean ended = new AtomicBoolean();
    private @Nullable FormLogin login;
    private volatile @Nullable Tap tap;
    private volatile boolean failed;

    Ending(Visit visit, Request request) {
        this.visit = visit;
        settlement = new Settlement(visit);
        this.request = request;
    }

    /** What is left to do for a request. */
    interface Rest {
        void run() throws IOException, ServletException;
    }

    void follow(Rest rest) throws IOException, ServletException {
        boolean returned = false;
        try {
            login = FormLogin.of(request);
            if (visit.holdsWork()) {
                new AsyncTasks(request, settlement).install();
            }
            rest.run();
            returned = true;
        } finally {
            failed |= !returned;
            if (returned && request.isAsync()) {
                // Tomcat acts on complete() and dispatch() only when this thread has returned, so this is in time.
                ORPHANS.listen(this, request.getAsyncContextInternal(), request);
            } else {
                end();
            }
        }
    }

    /** Notes that the authenticator has let the request through, which it never does with a login. */
    void reachedApplication() {
        login = null;
    }

    /** Runs the rest of the filter chain, and watches the response. */
    void watch(@Nullable Capture capture, HttpServletRequest inner, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Tap watching = new Tap(visit, capture, request, response);
        tap = watching;
        try {
            watching.run(inner, chain);
        } catch (IOException | ServletException | RuntimeException | Error e) {
            failed = true;
            if (!watching.fail()) {
                throw e;
            }
            request.getContext().getLogger().error("Weir sent a stale copy, because the application failed", e);
            completeAsync();
        }
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        event.getAsyncContext().addListener(this);
        Tap watching = tap;
        if (watching != null) {
            watching.restarted(event.getSuppliedResponse());
        }
    }

    @Override
    public void onTimeout(AsyncEvent event) throws IOException {
        onError(event);
    }

    @Override
    public void onError(AsyncEvent event) throws IOException {
        failed = true;
        Tap watching = tap;
        if (watching != null && watching.fail()) {
            completeAsync();
        }
    }

    @Override
    public void onComplete(AsyncEvent event) throws IOException {
        end();
    }

    @Override
    public void onLost() {
        if (ended.getAndSet(true)) {
            return;
        }
        Tap watching = tap;
        if (watching != null) {
            watching.drop();
        }
        settlement.requestIsLost();
    }

    /** Ends the request as a failure, unless it has ended. */
    void drop() {
        failed = true;
        try {
            end();
        } catch (IOException clientHasGone) {
            // Only the stale copy is lost.
        }
    }

    /** Keeps Tomcat from adding an error page to a stale copy. */
    private void completeAsync() {
        if (request.isAsync() && !request.isAsyncCompleting() && !request.isAsyncDispatching()) {
            request.getAsyncContextInternal().complete();
        }
    }

    private void end() throws IOException {
        if (ended.getAndSet(true)) {
            return;
        }
        ORPHANS.forget(this);
        boolean broken = failed || request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) != null || isCutOff();
        Tap watching = tap;
        try {
            if (watching != null) {
                watching.end(broken);
            }
        } finally {
            if (visit.holdsWork()) {
                StandIn.removeAll(request);
            }
            boolean signedIn = login != null && login.succeeded();
            settlement.requestEnds(new ServletCompletion(request, request.getResponse(), broken, signedIn));
        }
    }

    private boolean isCutOff() {
        AtomicBoolean open = new AtomicBoolean(true);
        request.getCoyoteRequest().action(ActionCode.IS_IO_ALLOWED, open);
        return !open.get();
    }
}
