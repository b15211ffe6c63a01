package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.gate.Verdict;
import dev.weir.request.Identity;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** A handler's call in which a {@link Passage} gets a verdict, and is answered or handed on. */
record Step(Passage passage, Request request, Response response, Callback callback) {

    /** Decides, and then refuses or calls {@code next}: at once if the verdict is there, or later on a worker. */
    boolean take(@Nullable Identity identity, Request.Handler next) throws Exception {
        return take(identity, next, next);
    }

    /** The same, with {@code afterWait} in place of {@code next} if the verdict comes later. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every way out of the continuation completes the callback.
    boolean take(@Nullable Identity identity, Request.Handler next, Request.Handler afterWait) throws Exception {
        CompletableFuture<Verdict> verdict = passage.decide(identity);
        if (verdict.isDone()) {
            return carryOut(verdict.join(), next);
        }
        verdict.whenComplete((result, failure) -> {
            try {
                onWorker(() -> resume(verdict, afterWait));
            } catch (RejectedExecutionException e) {
                callback.failed(e);
            }
        });
        return true;
    }

    /** Inside a context, the task gets that context's class loader and scope back. */
    private void onWorker(Runnable task) {
        if (request.getContext() instanceof ContextHandler.ScopedContext scope) {
            scope.execute(task, request);
        } else {
            request.getContext().execute(task);
        }
    }

    /** The callers have returned by now, so what they do about a failed or unhandled request falls to this. */
    private void resume(CompletableFuture<Verdict> verdict, Request.Handler next) {
        try {
            Handler fallback = passage.owner.getServer().getDefaultHandler();
            if (!carryOut(verdict.join(), next)
                    && (fallback == null || !fallback.handle(request, response, callback))) {
                Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
            }
        } catch (Throwable failure) {
            Response.writeError(request, response, callback, failure);
        }
    }

    private boolean carryOut(Verdict verdict, Request.Handler next) throws Exception {
        passage.prepare(verdict);
        if (verdict instanceof Verdict.Refusal refusal) {
            refuse(refusal, response, callback);
            return true;
        }
        if (verdict instanceof Verdict.Cached) {
            callback.succeeded();
            return true;
        }
        return next.handle(request, response, callback);
    }

    static void refuse(Verdict.Refusal refusal, Response response, Callback callback) {
        response.setStatus(refusal.status());
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, refusal.contentType());
        response.write(true, ByteBuffer.wrap(refusal.body().getBytes(UTF_8)), callback);
    }
}
