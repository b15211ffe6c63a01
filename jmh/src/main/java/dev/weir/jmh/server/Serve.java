package dev.weir.jmh.server;

import java.io.OutputStream;

/** Serves a {@link Site} for a load generator: prints the port, and stops when standard input ends. */
public final class Serve {
    /** Shows that a response has passed a limiter. */
    public static final String QUOTA_HEADER = "X-RateLimit-Remaining";

    private Serve() {}

    /** Takes the server and the guard. */
    public static void main(String[] arguments) throws Exception {
        Site site = Site.start(arguments[0], arguments[1], Feature.WINDOW);
        System.out.println(site.port());
        System.in.transferTo(OutputStream.nullOutputStream());
        site.resources.close();
    }
}
