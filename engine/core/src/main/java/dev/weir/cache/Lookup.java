package dev.weir.cache;

import dev.weir.request.Header;
import java.nio.ByteBuffer;

/** What the cache can do for a request. */
public sealed interface Lookup {

    /**
     * Send this and don't call the application. The headers include {@code Content-Type} and {@code Content-Length}
     * where they apply, and go on top of those set in front of Weir. The body is read-only, belongs to this answer
     * alone, and is empty for HEAD and 304. Write it at the place in the chain where a capture would sit.
     */
    record Answer(int status, Edits headers, ByteBuffer body) implements Lookup, Capture.Step {}

    /** Call the application and feed the capture, or else abandon it. */
    record Miss(Capture capture) implements Lookup {}

    /** Add this {@code Cache-Status} line and call the application. */
    record Bypass(Header cacheStatus) implements Lookup {}

    /** Another request is making the response and this one can't wait for it. Refuse it, with this line added. */
    record Busy(Header cacheStatus, int retryAfterSeconds) implements Lookup {}
}
