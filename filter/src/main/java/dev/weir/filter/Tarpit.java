package dev.weir.filter;

import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.time.Timer;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Holds a refusal without a thread, as an async request that is answered when it times out. */
final class Tarpit implements Timer, Orphans.Listener {
    private final Verdict refusal;
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final Orphans orphans;
    private Runnable leave = () -> {};
    private boolean suspended;

    private Tarpit(Verdict refusal, HttpServletRequest request, HttpServletResponse response, Orphans orphans) {
        this.refusal = refusal;
        this.request = request;
        this.response = response;
        this.orphans = orphans;
    }

    /** Returns true if the refusal will be sent later, and false if the caller is to send it now. */
    static boolean holds(
            Visit visit, Verdict refusal, HttpServletRequest request, HttpServletResponse response, Orphans orphans) {
        if (!request.isAsyncSupported() || request.getDispatcherType() != DispatcherType.REQUEST) {
            visit.tarpit();
            return false;
        }
        Tarpit tarpit = new Tarpit(refusal, request, response, orphans);
        var unused = visit.tarpit(tarpit);
        return tarpit.suspended;
    }

    @Override
    public void schedule(Runnable task, long delayMicros) {
        leave = task;
        AsyncContext async = request.startAsync(request, response);
        // A time-out of zero would never come.
        async.setTimeout(delayMicros / 1000 + 1);
        orphans.listen(this, async, request);
        suspended = true;
    }

    @Override
    public void onTimeout(AsyncEvent event) throws IOException {
        try {
            Verdicts.carryOut(refusal, request, response);
        } finally {
            leave.run();
            event.getAsyncContext().complete();
        }
    }

    /** Answers as well, so that a client can't get an error page out of the application by leaving. */
    @Override
    public void onError(AsyncEvent event) {
        try {
            onTimeout(event);
        } catch (IOException | IllegalStateException clientHasGone) {
            // There is nobody to tell.
        }
    }

    @Override
    public void onComplete(AsyncEvent event) {
        orphans.forget(this);
        leave.run();
    }

    @Override
    public void onLost() {
        leave.run();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
