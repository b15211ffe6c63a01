package dev.weir.jetty;

import dev.weir.gate.Verdict;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Decides the rules that need an identity when a handler serves a request that no hook has decided on.
 *
 * <p>A handler for static files often stands before an application and leaves most requests to it. Deciding in front
 * of it would count that application's users as anonymous, so the verdict waits until it begins to answer.
 *
 * <p>Errors and redirects pass. An authenticator's answers are among them, and refusing one here would give back what
 * the failed login was charged.
 */
final class Backstop extends Response.Wrapper {
    private final Passage passage;
    private final Callback done;
    private volatile boolean refused;

    Backstop(Passage passage, Response response, Callback done) {
        super(passage, response);
        this.passage = passage;
        this.done = done;
    }

    private boolean isDue() {
        int status = getStatus();
        return !passage.reachedApplication
                && (status < HttpStatus.MULTIPLE_CHOICES_300 || status == HttpStatus.NOT_MODIFIED_304)
                && passage.needsIdentity();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the callback.
    public void write(boolean last, @Nullable ByteBuffer content, Callback callback) {
        if (!isDue()) {
            super.write(last, content, callback);
            return;
        }
        passage.decide(Objects.requireNonNullElseGet(passage.lastSeen, () -> new CoreIdentity(passage)))
                .thenAcceptAsync(verdict -> carryOut(verdict, last, content, callback), passage.getContext())
                .exceptionally(failure -> {
                    callback.failed(failure);
                    return null;
                });
    }

    private void carryOut(Verdict verdict, boolean last, @Nullable ByteBuffer content, Callback callback) {
        if (verdict instanceof Verdict.Refusal refusal) {
            reset();
            passage.setHeaders(verdict);
            Runnable stopTheHandler = () -> {
                refused = true;
                callback.failed(new EofException("refused by a rate limit"));
            };
            Step.refuse(refusal, getWrapped(), Callback.from(stopTheHandler, callback::failed));
        } else {
            // The handler has done its work, so the cache has none to save.
            if (verdict instanceof Verdict.Pass pass && pass.capture() != null) {
                pass.capture().abandon();
            }
            passage.setHeaders(verdict);
            super.write(last, content, callback);
        }
    }

    /** What the handlers are to complete. They may do so without having written. */
    Callback callback() {
        return new Callback.Nested(done) {
            @Override
            public void succeeded() {
                if (isDue()) {
                    write(true, null, this);
                } else {
                    super.succeeded();
                }
            }

            @Override
            public void failed(Throwable failure) {
                if (refused) {
                    super.succeeded();
                } else {
                    super.failed(failure);
                }
            }
        };
    }
}
