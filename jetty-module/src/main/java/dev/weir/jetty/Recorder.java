package dev.weir.jetty;

import dev.weir.cache.Capture;
import dev.weir.cache.Edits;
import dev.weir.cache.Lookup;
import dev.weir.cache.ResponseCache;
import dev.weir.gate.Visit;
import dev.weir.request.Header;
import java.nio.ByteBuffer;
import java.util.List;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * The cache's place in the response: it feeds a capture, or sends an answer in place of whatever is written.
 *
 * <p>It stands at the {@link WeirHandler}, where every environment's bytes pass, though the hooks further in tell it
 * what to do. A hit's hook ends the request without writing, so a hit meets just the handlers that its capture had
 * yet to meet, and a compressor on either side works on it once.
 */
final class Recorder extends Response.Wrapper {
    private final Visit visit;
    private HttpFields before = HttpFields.EMPTY;
    private volatile @Nullable Capture capture;
    private volatile Lookup.@Nullable Answer answer;
    private volatile boolean begun;
    private volatile boolean wroteLast;
    private volatile boolean failed;

    Recorder(Request request, Response response, Visit visit) {
        super(request, response);
        this.visit = visit;
    }

    /** Returns the request headers to hide from the application. */
    List<String> feed(Capture capture) {
        before = HttpFields.build(getHeaders());
        this.capture = capture;
        return capture.begin(lines());
    }

    void substitute(Lookup.Answer answer) {
        before = HttpFields.build(getHeaders());
        this.answer = answer;
    }

    @Override
    public void write(boolean last, @Nullable ByteBuffer content, Callback callback) {
        boolean first = begin();
        Lookup.Answer instead = answer;
        if (instead == null) {
            Capture fed = capture;
            if (fed != null && content != null) {
                fed.write(content);
            }
            if (last) {
                wroteLast = true;
            }
            super.write(last, content, callback);
            return;
        }
        if (content != null) {
            content.position(content.limit());
        }
        if (first) {
            send(instead, callback);
        } else {
            callback.succeeded();
        }
    }

    /** Deals with the head, before a compressor in front changes it. Returns false if that has been done. */
    private boolean begin() {
        if (begun) {
            return false;
        }
        begun = true;
        int status = Ending.statusOf(this);
        visit.committing(status, getHeaders().getValuesList(ResponseCache.PURGE_HEADER));
        Capture fed = capture;
        if (fed != null) {
            Capture.Step step = fed.head(status, lines());
            if (step instanceof Edits edits) {
                apply(edits);
                if (Ending.hasCrashed(getRequest())) {
                    answer = fed.fail();
                }
            } else if (step instanceof Lookup.Answer stale) {
                answer = stale;
            }
        }
        return true;
    }

    private void send(Lookup.Answer answer, Callback callback) {
        HttpFields.Mutable headers = getHeaders();
        headers.clear();
        for (HttpField field : before) {
            // Jetty's own Date and Server outlast the clearing.
            if (!headers.stream().anyMatch(field::equals)) {
                headers.add(field);
            }
        }
        apply(answer.headers());
        setStatus(answer.status());
        setTrailersSupplier(null);
        super.write(true, answer.body(), callback);
    }

    private void apply(Edits edits) {
        edits.set().forEach(header -> getHeaders().put(header.name(), header.value()));
        edits.add().forEach(header -> getHeaders().add(header.name(), header.value()));
    }

    private List<Header> lines() {
        return getHeaders().stream()
                .filter(field -> field.getValue() != null)
                .map(field -> new Header(field.getName(), field.getValue()))
                .toList();
    }

    /** What the handlers are to complete. They may do so without having written. */
    Callback callback(Callback done) {
        return new Callback.Nested(done) {
            @Override
            public void succeeded() {
                boolean unwritten = begin();
                Lookup.Answer instead = answer;
                if (unwritten && instead != null) {
                    send(instead, done);
                    return;
                }
                endCapture();
                done.succeeded();
            }

            @Override
            public void failed(Throwable failure) {
                if (isFalseAlarm(failure)) {
                    endCapture();
                    done.failed(failure);
                    return;
                }
                failed = true;
                Capture fed = capture;
                Lookup.Answer stale = fed == null ? null : fed.fail();
                if (stale != null && !begun) {
                    JettyLog.LOG.warn(
                            "Answering {} from the cache",
                            getRequest().getHttpURI().getPath(),
                            failure);
                    begun = true;
                    answer = stale;
                    send(stale, done);
                } else {
                    done.failed(failure);
                }
            }
        };
    }

    /** Whether the handlers failed. Jetty 12.1 forgets that if the whole response has been sent. */
    boolean hasFailed() {
        return failed;
    }

    /** In Jetty 12.1 the default servlet writes a file past the servlet's stream, which then finds nothing written. */
    private boolean isFalseAlarm(Throwable failure) {
        return wroteLast && String.valueOf(failure.getMessage()).startsWith("Insufficient content written 0 ");
    }

    /** Jetty's error pages depend on the request and don't say so in Vary. */
    private void endCapture() {
        Capture fed = capture;
        if (fed == null) {
            return;
        }
        if (getTrailersSupplier() != null || Ending.errorStatus(getRequest()) != 0 || Ending.hasCrashed(getRequest())) {
            fed.fail();
        } else {
            fed.complete(Ending.statusOf(this), lines());
        }
    }
}
