package dev.weir.body;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a multipart body.
 *
 * @param headers the names and values as sent, in order
 * @param name null if the part has none
 * @param fileName null unless the part is a file, and empty for a file input that was left alone
 */
public record Part(
        List<Map.Entry<String, String>> headers,
        @Nullable String name,
        @Nullable String fileName,
        ByteBuffer content) {

    /** A new read-only view on each call, with no transfer encoding undone. */
    @Override
    public ByteBuffer content() {
        return content.asReadOnlyBuffer();
    }

    /** The values of a header, whose name may be in any letter case. */
    public List<String> headers(String header) {
        return values(headers, header);
    }

    static List<String> values(List<Map.Entry<String, String>> headers, String header) {
        return headers.stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(header))
                .map(Map.Entry::getValue)
                .toList();
    }
}
