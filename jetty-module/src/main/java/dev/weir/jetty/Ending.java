package dev.weir.jetty;

import dev.weir.request.Completion;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.jspecify.annotations.Nullable;

/**
 * How a request ended. Every environment keeps its request attributes in the core request.
 *
 * @param aborted whether Jetty's core saw a failure, which it doesn't if an error page answered for it
 */
record Ending(Request request, Response response, boolean aborted, boolean formLoginSucceeded) implements Completion {

    /** A status that nobody has set is 0 until the response is committed. */
    static int statusOf(Response response) {
        return response.getStatus() == 0 ? HttpStatus.OK_200 : response.getStatus();
    }

    /** The status with which a servlet environment turned to an error page, or 0 if none did. */
    static int errorStatus(Request request) {
        Object status = request.getAttribute("jakarta.servlet.error.status_code");
        if (status == null) {
            status = request.getAttribute("javax.servlet.error.status_code");
        }
        return status instanceof Integer code ? code : 0;
    }

    /** An async time-out leaves no exception, only the error's status. */
    static boolean hasCrashed(Request request) {
        return HttpStatus.isServerError(errorStatus(request))
                || request.getAttribute(ErrorHandler.ERROR_EXCEPTION) != null
                || request.getAttribute("javax.servlet.error.exception") != null;
    }

    @Override
    public int status() {
        return statusOf(response);
    }

    @Override
    public List<String> headers(String name) {
        return response.getHeaders().getValuesList(name);
    }

    @Override
    public @Nullable Object attribute(String name) {
        return request.getAttribute(name);
    }

    @Override
    public boolean failed() {
        return aborted || hasCrashed(request);
    }
}
