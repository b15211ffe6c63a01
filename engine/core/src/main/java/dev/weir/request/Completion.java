package dev.weir.request;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a request ended, once the application has done all its work on it. */
public interface Completion {

    int status();

    /** The lines of a response header. */
    List<String> headers(String name);

    /** A request attribute, as the application left it. */
    @Nullable
    Object attribute(String name);

    /** Whether it ended in an exception, a time-out or an abort, whatever the status says. */
    boolean failed();

    /** Whether the container's FORM authenticator accepted the credentials in this very request. */
    boolean formLoginSucceeded();
}
