package dev.weir.jetty;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.weir.cache.Capture;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.request.Header;
import dev.weir.request.Identity;
import dev.weir.time.Timer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;

/**
 * A request on its way from a {@link WeirHandler} to the application. It carries the visit to the hooks, where the
 * application can't see it, and puts what verdicts say on the request and the response. One thread at a time works on it.
 */
final class Passage extends Replaying {
    final WeirHandler owner;
    private final Response response;
    private Visit visit;
    private final IdleGuard idle;
    private List<Header> headers = List.of();
    private @Nullable Recorder recorder;

    /** Whether the visit has been replaced by one that is yet to be decided. */
    private boolean restored;

    /** The request's headers without those that the cache hides, if it hides any. */
    private @Nullable HttpFields shown;

    /** Set by {@link FormLogins}. */
    boolean formLoginSucceeded;

    /** For the {@link Backstop}: the identity at the last hook that left the verdict to it. */
    @Nullable
    Identity lastSeen;

    /** Whether an application has the request, or had it, so that the {@link Backstop} has nothing to add. */
    boolean reachedApplication;

    /** For the {@link NestedHook}: the verdict that a suspended request comes back for. */
    NestedHook.@Nullable Suspension suspension;

    Passage(WeirHandler owner, Request request, Response response) {
        super(request);
        this.owner = owner;
        this.response = response;
        visit = owner.getWeir().gate().open(view);
        idle = new IdleGuard(request);
    }

    /** The passage that {@code owner} wrapped around this request, if the request came that way. */
    static @Nullable Passage of(WeirHandler owner, Request request) {
        Passage passage = Request.as(request, Passage.class);
        return passage == null || passage.owner == owner ? passage : of(owner, passage.getWrapped());
    }

    @Override
    public void addIdleTimeoutListener(Predicate<TimeoutException> listener) {
        idle.add(listener);
    }

    /**
     * Told of a reset stream, a servlet environment ends an async request although its work goes on, so a client could
     * take its permit back at will. Left untold, the application finds out when it reads or writes, as on HTTP/1.
     */
    @Override
    public void addFailureListener(Consumer<Throwable> listener) {
        if (!visit.holdsWork() || !JettyView.isMultiplexed(this)) {
            super.addFailureListener(listener);
            return;
        }
        super.addFailureListener(failure -> {
            if (failure instanceof TimeoutException) {
                listener.accept(failure);
            }
        });
    }

    @Override
    public HttpFields getHeaders() {
        return shown == null ? super.getHeaders() : shown;
    }

    /**
     * Follows the request to its end and returns the response to hand on, or null if the rules need none. Jetty
     * tells of the end once the handlers have completed the request, however long ago the client left.
     */
    @Nullable
    Recorder follow() {
        if (visit.rulesNeedCompletion()) {
            recorder = new Recorder(this, response, visit);
        }
        if (visit.needsCompletion()) {
            completeAtEnd(visit);
        }
        return recorder;
    }

    private void completeAtEnd(Visit followed) {
        Request.addCompletionListener(this, failure -> {
            boolean aborted = failure != null || (recorder != null && recorder.hasFailed());
            followed.complete(new Ending(this, response, aborted, formLoginSucceeded));
        });
    }

    /**
     * After a FORM login, the authenticator turns a GET back into the request that it saved. That one has other rules,
     * and those that need a user have never seen it.
     */
    void authenticatedAs(String method) {
        if (!method.equals(view.method())) {
            visit.complete(new Ending(this, response, true, false));
            view.restore(method);
            visit = owner.getWeir().gate().open(view);
            restored = true;
            completeAtEnd(visit);
        }
    }

    boolean needsIdentity() {
        return restored || visit.needsIdentity();
    }

    /**
     * The next verdict, after any tarpit. If it is not there at once, it arrives on a thread that must not run the
     * application.
     */
    CompletableFuture<Verdict> decide(@Nullable Identity identity) {
        restored = false;
        Timer timer = (task, micros) -> getComponents().getScheduler().schedule(task, micros, MICROSECONDS);
        CompletableFuture<Verdict> verdict = visit.decide(identity, timer);
        if (!verdict.isDone() || visit.isTarpitted()) {
            verdict = verdict.thenCompose(reached -> visit.tarpit(timer).thenApply(held -> reached));
        }
        return verdict.isDone() ? verdict : idle.during(verdict);
    }

    /** Does all that a verdict asks short of writing. For a cached answer it remains only to end the request. */
    void prepare(Verdict verdict) {
        setHeaders(verdict);
        if (verdict instanceof Verdict.Cached cached) {
            Objects.requireNonNull(recorder).substitute(cached.answer());
        } else if (verdict instanceof Verdict.Pass pass) {
            if (!pass.attributes().isEmpty()) {
                pass.attributes().forEach(this::setAttribute);
            }
            Capture capture = pass.capture();
            if (capture != null) {
                hide(Objects.requireNonNull(recorder).feed(capture));
            }
        }
    }

    private void hide(List<String> names) {
        if (!names.isEmpty()) {
            HttpFields.Mutable rest = HttpFields.build(getHeaders());
            names.forEach(rest::remove);
            shown = rest.asImmutable();
        }
    }

    boolean hidesHeaders() {
        return shown != null;
    }

    /** Replaces the headers of any earlier verdict with this one's. */
    void setHeaders(Verdict verdict) {
        for (Header header : headers) {
            response.getHeaders().remove(header.name());
        }
        headers = verdict.headers();
        for (Header header : headers) {
            response.getHeaders().put(header.name(), header.value());
        }
        // Jetty closes a connection that has a body left on it, and a client must learn that before it sends more.
        if (verdict instanceof Verdict.Refusal
                && getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_1
                && !consumeAvailable()) {
            response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
        }
    }
}
