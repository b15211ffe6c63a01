package dev.weir.gate;

import dev.weir.cache.Capture;
import dev.weir.cache.Lookup;
import dev.weir.request.Header;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the adapter is to do with a request. */
public sealed interface Verdict {

    /** To be set on the response first, replacing any of the same name. */
    List<Header> headers();

    /**
     * Hand the request on.
     *
     * @param attributes to be set on the request
     * @param capture to be fed the response, if the cache wants it
     */
    record Pass(
            List<Header> headers,
            Map<String, Object> attributes,
            @Nullable Capture capture) implements Verdict {}

    /** Answer with this, the body in UTF-8, and don't call the application. See {@link Visit#isTarpitted}. */
    record Refusal(int status, List<Header> headers, String contentType, String body) implements Verdict {}

    /** Send the cache's answer, and don't call the application. */
    record Cached(List<Header> headers, Lookup.Answer answer) implements Verdict {}
}
