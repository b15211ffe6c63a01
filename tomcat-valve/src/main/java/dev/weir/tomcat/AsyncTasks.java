package dev.weir.tomcat;

import dev.weir.filter.Settlement;
import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionCode;

/**
 * Counts what an application runs with {@code AsyncContext.start}. Tomcat ends a request that times out or is reset
 * while such a task goes on, and a client could pile up work that way.
 */
final class AsyncTasks extends StandIn {
    private final Settlement settlement;

    AsyncTasks(Request request, Settlement settlement) {
        super(request);
        this.settlement = settlement;
    }

    @Override
    public void action(ActionCode code, Object parameter) {
        if (code == ActionCode.ASYNC_RUN) {
            start((Runnable) parameter);
        } else {
            next.action(code, parameter);
        }
    }

    /**
     * Only the application's part of the task counts. Tomcat's part ends by taking the lock of whichever connection the
     * recycled request serves by then, and so can wait for as long as a stranger's request runs.
     */
    private void start(Runnable tomcats) {
        Runnable counted = Internals.rewrap(tomcats, settlement::ending);
        settlement.taskBegins();
        try {
            next.action(ActionCode.ASYNC_RUN, counted);
        } catch (RuntimeException refused) {
            settlement.taskEnds();
            throw refused;
        }
    }
}
