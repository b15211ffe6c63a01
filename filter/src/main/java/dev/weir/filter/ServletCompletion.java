package dev.weir.filter;

import dev.weir.request.Completion;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a servlet request ended. It reads the request and the response, so it is of use only until the container
 * recycles them. It is public for the Tomcat valve; applications don't need it.
 */
public record ServletCompletion(
        HttpServletRequest request, HttpServletResponse response, boolean failed, boolean formLoginSucceeded)
        implements Completion {

    /** A container sets the status of an exception only after the filters have returned. */
    @Override
    public int status() {
        int status = response.getStatus();
        return failed && status < 400 ? HttpServletResponse.SC_INTERNAL_SERVER_ERROR : status;
    }

    @Override
    public List<String> headers(String name) {
        List<String> values = new ArrayList<>(response.getHeaders(name));
        if (name.equalsIgnoreCase(ResponseHeaders.SET_COOKIE)) {
            values.addAll(UndertowResponse.cookies(response));
        }
        return values;
    }

    @Override
    public @Nullable Object attribute(String name) {
        return request.getAttribute(name);
    }
}
