package dev.weir.filter;

import dev.weir.cache.Capture;
import dev.weir.gate.Visit;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.FilterChain;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Follows an admitted request through the application to its end, however many dispatches and threads that takes. */
final class Course implements Orphans.Listener {
    final Settlement settlement;
    private final Orphans orphans;
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final @Nullable ReplayedRequest replay;
    private final HttpServletRequest handedOn;
    private final @Nullable WatchedResponse watched;
    private final AtomicBoolean listening = new AtomicBoolean();
    private volatile boolean failed;
    private volatile boolean dispatchUnseen;
    private volatile boolean completedHere;
    private volatile boolean ended;

    Course(
            Visit visit,
            @Nullable Capture capture,
            HttpServletRequest request,
            @Nullable ReplayedRequest replay,
            HttpServletResponse response,
            Orphans orphans) {
        this.orphans = orphans;
        this.request = request;
        this.response = response;
        this.replay = replay;
        settlement = new Settlement(visit);
        WatchedRequest watchedRequest = new WatchedRequest(replay == null ? request : replay, this, capture != null);
        boolean watch = capture != null || visit.mayPurge();
        watched = watch ? new WatchedResponse(visit, capture, watchedRequest, response) : null;
        if (watched != null) {
            watchedRequest.hide(watched.hiddenHeaders());
        }
        // A wrapper would keep Tomcat from using sendfile.
        handedOn = watch || replay != null || visit.holdsWork() ? watchedRequest : request;
    }

    void run(FilterChain chain) throws IOException, ServletException {
        try {
            dispatch(handedOn, watched == null ? response : watched, chain);
        } finally {
            if (!listening.get() && request.isAsyncStarted()) {
                // There are no wrappers, or the application has gone round them.
                continuesWith(response);
                listenTo(request.getAsyncContext());
            }
            if (!listening.get()) {
                end();
            } else if (replay != null && !failed) {
                replay.input.resume();
            }
        }
    }

    /** Runs the first dispatch, or an async one that the filter is mapped for. */
    void dispatch(ServletRequest in, ServletResponse out, FilterChain chain) throws IOException, ServletException {
        dispatchUnseen = false;
        boolean returned = false;
        try {
            chain.doFilter(in, out);
            returned = true;
        } catch (IOException | ServletException | RuntimeException e) {
            if (!answers(e)) {
                throw e;
            }
        } finally {
            failed |= !returned;
        }
        if (watched != null && returned && request.isAsyncStarted()) {
            watched.suspend();
        } else if (watched != null && returned) {
            watched.recording.takeHead();
        }
    }

    private boolean answers(Exception failure) throws IOException {
        if (watched != null && watched.fail()) {
            request.getServletContext().log("Weir sent a stale copy, because the application failed", failure);
            return true;
        }
        UnreadableBody unreadable = UnreadableBody.behind(failure);
        if (unreadable == null || response.isCommitted() || request.isAsyncStarted()) {
            return false;
        }
        response.sendError(unreadable.status, unreadable.getMessage());
        return true;
    }

    /**
     * The response for a {@code startAsync} with no arguments, or null if the container's own pair will do. It must
     * leave out the wrappers of earlier filters, which may be finished with when the dispatch returns.
     */
    @Nullable
    ServletResponse responseForAsync() {
        if (watched != null && !(response instanceof ServletResponseWrapper)) {
            return watched;
        }
        continuesWith(response);
        return replay == null ? null : ResponseHeaders.root(response);
    }

    void continuesWith(ServletResponse given) {
        if (watched != null
                && !watched.equals(given)
                && !(given instanceof ServletResponseWrapper wrapper && wrapper.isWrapperFor(watched))) {
            watched.spoil();
        }
    }

    void listenTo(AsyncContext async) {
        if (!listening.getAndSet(true)) {
            orphans.listen(this, async, request);
        }
    }

    /** Returns whether to go on, which is pointless once a stale copy has completed the request. */
    boolean aboutToDispatch() {
        dispatchUnseen = true;
        if (watched != null) {
            // Jetty and Undertow commit at the end of that dispatch, before they tell a listener.
            watched.recording.takeHeadAtFirstByte();
        }
        return !completedHere;
    }

    /** Returns whether to go on, as above. */
    boolean aboutToComplete() {
        try {
            if (watched != null && !ended) {
                watched.recording.takeHead();
            }
        } catch (IOException e) {
            failed = true;
        }
        return !completedHere;
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        orphans.listen(this, event.getAsyncContext(), request);
    }

    @Override
    public void onTimeout(AsyncEvent event) throws IOException {
        failed = true;
        if (watched != null && watched.fail() && !completedHere) {
            // Or Jetty would try to send an error as well, fail at it, and leave the connection hanging.
            completedHere = true;
            event.getAsyncContext().complete();
        }
    }

    @Override
    public void onError(AsyncEvent event) throws IOException {
        onTimeout(event);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        failed |= event.getThrowable() != null || request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) != null;
        // Jetty tells nobody of an exception that follows the commit, so only the dispatch itself could have.
        if (watched != null && dispatchUnseen && Container.of(request).isJetty() && watched.mayBeCutShort()) {
            watched.spoil();
        }
        end();
    }

    @Override
    public void onLost() {
        ended = true;
        if (watched != null) {
            watched.drop();
        }
        settlement.requestIsLost();
    }

    private void end() {
        ended = true;
        orphans.forget(this);
        try {
            if (watched != null && failed) {
                watched.fail();
            } else if (watched != null) {
                watched.finish();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            boolean aborted = watched != null && watched.recording.isAborted();
            settlement.requestEnds(new ServletCompletion(request, response, failed || aborted, false));
        }
    }
}
