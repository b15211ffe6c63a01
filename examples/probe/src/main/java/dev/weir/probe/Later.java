package dev.weir.probe;

import jakarta.servlet.AsyncContext;
import java.io.IOException;

/** The rest of an async request. */
interface Later {

    void answer() throws IOException;

    /** Runs it on another thread, and then completes the request. */
    static void run(AsyncContext async, Later rest) {
        async.start(() -> {
            // Tomcat would answer an exception with a 500, on a response that by now may be another request's.
            attempt(rest);
            attempt(async::complete);
        });
    }

    private static void attempt(Later step) {
        try {
            step.answer();
        } catch (IOException | IllegalStateException | NullPointerException e) {
            // Tomcat throws the last when a write fails just as it recycles the request.
            System.getLogger(Later.class.getName()).log(System.Logger.Level.INFO, "The request has ended early", e);
        }
    }
}
