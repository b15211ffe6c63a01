package dev.weir.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.request.Request;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an application could read from a request under a name: from the query, a form, multipart or a dotted JSON path.
 * Nothing is parsed until a field is asked for. One thread at a time may use it.
 */
public final class Fields {
    private static final int MAX_KEY_LENGTH = 8192;

    private final Request request;
    private final ByteBuffer body;
    private final Map<String, Search> searches = new HashMap<>();
    private @Nullable Content content;

    Fields(Request request, ByteBuffer body) {
        this.request = request;
        this.body = body;
    }

    /** The fields of a request with no body to read. */
    public static Fields ofQuery(Request request) {
        return new Fields(request, ByteBuffer.allocate(0));
    }

    /** The text to count a value by: trimmed, NFKC-normalised, case-folded, without invisible characters or Latin accents. */
    public static String fold(String value) {
        return Folding.value(value);
    }

    /**
     * Every occurrence, as submitted. JSON's null is an empty value.
     *
     * @throws Rejection with 400 or 415 if the body could hold the field but can't be read safely
     */
    public List<String> all(String name) {
        return search(name).values();
    }

    /**
     * The value as submitted, or null if it is absent or blank.
     *
     * @throws Rejection as {@link #all} does, and if applications could differ over what the value is
     */
    public @Nullable String one(String name) {
        Search search = search(name);
        search.requireKnownFormat();
        List<String> values = search.values();
        if (values.isEmpty()) {
            return null;
        }
        String value = values.get(0);
        if (!values.stream().allMatch(value::equals)) {
            throw Rejection.field("is sent more than once, with different values");
        }
        if (value.length() > MAX_KEY_LENGTH) {
            throw Rejection.field("is longer than " + MAX_KEY_LENGTH + " characters");
        }
        // Native code behind the application would stop at a NUL.
        int nul = value.indexOf(0);
        if (search.isDoubtful() || (nul >= 0 && !isBlank(value.substring(nul)))) {
            throw Rejection.field("can be read in more than one way; send it as text in UTF-8, properly escaped");
        }
        return isBlank(value) ? null : value;
    }

    private static boolean isBlank(String value) {
        return Folding.visible(value).isEmpty();
    }

    private Search search(String name) {
        return searches.computeIfAbsent(name, unused -> {
            Search search = new Search(name);
            String query = request.query();
            if (query != null) {
                new FormReading(search, List.of(), true).read(UTF_8.encode(query));
            }
            request.consumedParameters(name).forEach(search::add);
            if (body.hasRemaining()) {
                if (content == null) {
                    content = new Content(request, body);
                }
                content.search(search);
            }
            return search;
        });
    }
}
