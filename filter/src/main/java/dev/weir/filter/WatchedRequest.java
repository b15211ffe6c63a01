package dev.weir.filter;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpSession;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that tells its {@link Course} of async work. For the cache it notices a new session, and hides the headers
 * that the cache answers by itself.
 */
final class WatchedRequest extends HttpServletRequestWrapper {
    private final Course course;
    private final boolean cached;
    private List<String> hidden = List.of();
    private volatile @Nullable WatchedAsync async;
    private volatile boolean newSession;

    WatchedRequest(HttpServletRequest request, Course course, boolean cached) {
        super(request);
        this.course = course;
        this.cached = cached;
    }

    void hide(List<String> headers) {
        hidden = headers;
    }

    /** Whether a session has begun. Spring Session sends its cookie only once Weir has seen the response. */
    boolean startsSession() {
        // Shiro finds a session only within its filter, so async work isn't asked.
        if (async == null) {
            lookForNewSession();
        }
        return newSession;
    }

    @Override
    public HttpSession getSession() {
        HttpSession session = super.getSession();
        lookForNewSession();
        return session;
    }

    @Override
    public @Nullable HttpSession getSession(boolean create) {
        HttpSession session = super.getSession(create);
        if (create) {
            lookForNewSession();
        }
        return session;
    }

    private void lookForNewSession() {
        try {
            HttpSession session = cached && !newSession ? super.getSession(false) : null;
            if (session != null && session.isNew()) {
                newSession = true;
            }
        } catch (RuntimeException unknown) {
            // A session store that is down must not fail a page that doesn't need it.
            newSession = true;
        }
    }

    /** The container would hand out its own request and response, with no body in the one and no capture on the other. */
    @Override
    public AsyncContext startAsync() {
        ServletResponse response = course.responseForAsync();
        return watch(response == null ? super.startAsync() : super.startAsync(this, response), true);
    }

    @Override
    public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
        course.continuesWith(response);
        return watch(super.startAsync(request, response), false);
    }

    @Override
    public AsyncContext getAsyncContext() {
        AsyncContext current = super.getAsyncContext();
        WatchedAsync watched = async;
        return watched == null ? current : watched.standingFor(current);
    }

    private AsyncContext watch(AsyncContext started, boolean asOriginal) {
        if (async == null) {
            lookForNewSession();
        }
        course.listenTo(started);
        WatchedAsync watched =
                new WatchedAsync(started, course, asOriginal, Container.of(this).isJetty());
        async = watched;
        return watched;
    }

    @Override
    public @Nullable String getHeader(String name) {
        return isHidden(name) ? null : super.getHeader(name);
    }

    @Override
    public Enumeration<String> getHeaders(String name) {
        return isHidden(name) ? Collections.emptyEnumeration() : super.getHeaders(name);
    }

    @Override
    public long getDateHeader(String name) {
        return isHidden(name) ? -1 : super.getDateHeader(name);
    }

    @Override
    public Enumeration<String> getHeaderNames() {
        List<String> names = Collections.list(super.getHeaderNames());
        names.removeIf(this::isHidden);
        return Collections.enumeration(names);
    }

    private boolean isHidden(String name) {
        return !hidden.isEmpty() && hidden.stream().anyMatch(header -> header.equalsIgnoreCase(name));
    }
}
