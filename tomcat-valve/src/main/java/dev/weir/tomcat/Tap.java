package dev.weir.tomcat;

import dev.weir.cache.Capture;
import dev.weir.filter.WatchedResponse;
import dev.weir.gate.Visit;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.Globals;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.jspecify.annotations.Nullable;

/** The response that an application gets behind the {@link Checkpoint}, which is also where hits are written. */
final class Tap extends WatchedResponse {
    private final Request request;
    private final Response tomcats;
    private volatile boolean ended;

    Tap(Visit visit, @Nullable Capture capture, Request request, HttpServletResponse response) {
        super(visit, capture, request, response);
        this.request = request;
        tomcats = request.getResponse();
    }

    @SuppressWarnings("ReferenceEquality")
    void run(HttpServletRequest inner, FilterChain chain) throws IOException, ServletException {
        hiddenHeaders().forEach(request.getCoyoteRequest().getMimeHeaders()::removeHeader);
        // startAsync() hands out Tomcat's response. This may stand in for it, unless that would add a filter's wrapper.
        HttpServletResponse original = tomcats.getResponse();
        boolean standsIn = getResponse() == original;
        if (standsIn) {
            tomcats.setResponse(this);
        }
        try {
            chain.doFilter(inner, this);
        } finally {
            if (!request.isAsync()) {
                tomcats.setResponse(original);
            }
        }
        if (request.isAsync()) {
            if (!standsIn && request.getAsyncContextInternal().hasOriginalRequestAndResponse()) {
                spoil();
            }
            suspend();
        } else {
            end(false);
        }
    }

    /** Notes the response that a later round of async work will write to. */
    @SuppressWarnings("ReferenceEquality")
    void restarted(ServletResponse response) {
        if (response != this && !(response instanceof ServletResponseWrapper outer && outer.isWrapperFor(this))) {
            spoil();
        }
    }

    void end(boolean failed) throws IOException {
        if (ended) {
            return;
        }
        ended = true;
        if (request.getAttribute(Globals.SENDFILE_FILENAME_ATTR) != null || tomcats.isError()) {
            spoil();
        }
        if (failed) {
            fail();
        } else {
            finish();
        }
    }

    @Override
    protected boolean dropsWrites() {
        return tomcats.isSuspended();
    }
}
