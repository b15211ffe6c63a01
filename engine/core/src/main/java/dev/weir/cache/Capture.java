package dev.weir.cache;

import dev.weir.request.Header;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches one response on its way to the client. An adapter calls {@link #begin}, {@link #head}, {@link #write} for
 * all the bytes, and then one of {@link #complete}, {@link #fail} and {@link #abandon}, for which other requests may
 * be waiting. The first of those three counts and later calls do nothing. Any thread may call, and no call blocks.
 *
 * <p><b>Headers.</b> Each list is every line that the container's response holds at that moment, unfiltered: those set
 * in front of Weir, Weir's quota headers and {@code Set-Cookie} too. The cache stores only what changed between {@code
 * begin} and {@code head}. Where a container keeps {@code Content-Type} (with its charset), {@code Content-Language}
 * or {@code Content-Length} apart from the other headers, the adapter adds them to the list.
 *
 * <p><b>Compression.</b> The headers given to {@code head} must describe the bytes given to {@code write}. So take
 * them before the first byte or flush is passed on, since a compressor in front then changes them. A compressor behind
 * Weir needs no care.
 */
public interface Capture {

    /**
     * Takes the response's headers just before the application is called, with Weir's quota headers already set.
     *
     * @return the request headers to hide from the application, so that it makes a whole response and not a 304 or a
     *     206; usually none. If it sees them anyway, the only harm is that such a response isn't stored.
     */
    List<String> begin(List<Header> headers);

    /**
     * Takes the status and headers once, as late as possible before they are committed, and at the end if there is no
     * body. For {@code sendError}, whose page the capture won't see, call this and then {@link #fail}.
     */
    Step head(int status, List<Header> headers);

    /** Copies the remaining bytes without moving the position. Past the size limit it only ignores them. */
    void write(ByteBuffer bytes);

    /**
     * Tells that the application has ended normally, async work included, and that every byte went through {@link
     * #write}. The final status and headers reveal what came after {@link #head}, such as a session's cookie; what a
     * compressor in front did to them is ignored.
     */
    void complete(int status, List<Header> headers);

    /**
     * Tells of an exception, a time-out or an abort, or that the capture hasn't seen the response as the client gets
     * it: after {@code sendError}, a reset that follows {@link #head}, trailers, sendfile, or writes that may have gone
     * round the adapter's wrapper.
     *
     * @return a stale copy to send instead, as for {@link Step}, if the response isn't committed
     */
    Lookup.@Nullable Answer fail();

    /**
     * Tells that the application won't be called after all.
     *
     * @return a stale copy to send in place of the refusal
     */
    Lookup.@Nullable Answer abandon();

    /**
     * What to do with the head. Given {@link Edits}, apply them and go on. Given an {@link Lookup.Answer}, the
     * application has failed and the capture has ended: put the headers back as they were at {@link #begin}, send the
     * answer, and discard whatever else the application writes.
     */
    sealed interface Step permits Edits, Lookup.Answer {}
}
