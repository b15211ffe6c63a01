package dev.weir.filter;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;

/** An async context that tells its {@link Course} of tasks, which may outlive a request that times out or is aborted. */
final class WatchedAsync implements AsyncContext {
    private final AsyncContext async;
    private final Course course;
    private final boolean asOriginal;
    private final boolean onJetty;

    WatchedAsync(AsyncContext async, Course course, boolean asOriginal, boolean onJetty) {
        this.async = async;
        this.course = course;
        this.asOriginal = asOriginal;
        this.onJetty = onJetty;
    }

    /** Applications keep contexts in collections and look for an event's there, so it has to be the same object. */
    @SuppressWarnings("ReferenceEquality")
    AsyncContext standingFor(AsyncContext containers) {
        return containers == async ? this : containers;
    }

    @Override
    public void start(Runnable task) {
        Settlement settlement = course.settlement;
        if (onJetty) {
            // Jetty silently discards a task whose request has ended, so one that still waits can't count.
            async.start(() -> {
                settlement.taskBegins();
                settlement.ending(task).run();
            });
            return;
        }
        settlement.taskBegins();
        try {
            async.start(settlement.ending(task));
        } catch (RuntimeException e) {
            settlement.taskEnds();
            throw e;
        }
    }

    @Override
    public void complete() {
        if (course.aboutToComplete()) {
            async.complete();
        }
    }

    @Override
    public void dispatch() {
        if (course.aboutToDispatch()) {
            async.dispatch();
        }
    }

    @Override
    public void dispatch(String path) {
        if (course.aboutToDispatch()) {
            async.dispatch(path);
        }
    }

    @Override
    public void dispatch(ServletContext context, String path) {
        if (course.aboutToDispatch()) {
            async.dispatch(context, path);
        }
    }

    @Override
    public ServletRequest getRequest() {
        return async.getRequest();
    }

    @Override
    public ServletResponse getResponse() {
        return async.getResponse();
    }

    @Override
    public boolean hasOriginalRequestAndResponse() {
        return asOriginal || async.hasOriginalRequestAndResponse();
    }

    @Override
    public void addListener(AsyncListener listener) {
        async.addListener(new Relay(listener));
    }

    @Override
    public void addListener(AsyncListener listener, ServletRequest request, ServletResponse response) {
        async.addListener(new Relay(listener), request, response);
    }

    @Override
    public <T extends AsyncListener> T createListener(Class<T> type) throws ServletException {
        return async.createListener(type);
    }

    @Override
    public void setTimeout(long millis) {
        async.setTimeout(millis);
    }

    @Override
    public long getTimeout() {
        return async.getTimeout();
    }

    private final class Relay implements AsyncListener {
        private final AsyncListener listener;

        Relay(AsyncListener listener) {
            this.listener = listener;
        }

        @Override
        public void onComplete(AsyncEvent event) throws IOException {
            listener.onComplete(own(event));
        }

        @Override
        public void onTimeout(AsyncEvent event) throws IOException {
            listener.onTimeout(own(event));
        }

        @Override
        public void onError(AsyncEvent event) throws IOException {
            listener.onError(own(event));
        }

        @Override
        public void onStartAsync(AsyncEvent event) throws IOException {
            listener.onStartAsync(event);
        }

        private AsyncEvent own(AsyncEvent event) {
            return new AsyncEvent(
                    WatchedAsync.this, event.getSuppliedRequest(), event.getSuppliedResponse(), event.getThrowable());
        }
    }
}
