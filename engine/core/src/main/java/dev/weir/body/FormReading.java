package dev.weir.body;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for a field in a query string or a body, read as a URL-encoded form. */
final class FormReading {
    /** Not escapes, but some decoders take the first for a character and URLDecoder takes the second for a byte. */
    private static final Pattern ODD_ESCAPE = Pattern.compile("%[uU](\\p{XDigit}{4})|%[ -](\\p{XDigit})");

    /** Where a hand-written decoder may end a value: it may split at each of these, or read only one line. */
    private static final Pattern EARLY_END = Pattern.compile(";|[=\\r\\n][^=\\r\\n]");

    private final Search search;
    private final Collection<Charset> charsets;
    private final boolean declared;

    /** {@code declared} says that the bytes claim to be a form, as against being tried as one. */
    FormReading(Search search, Collection<Charset> charsets, boolean declared) {
        this.search = search;
        this.charsets = charsets;
        this.declared = declared;
    }

    void read(ByteBuffer bytes) {
        // Sorted, because a client can choose values that all have one hash code.
        Set<ByteBuffer> seen = new TreeSet<>();
        Form.split(bytes, '&', (name, value) -> {
            if (isWanted(name, value)) {
                add(value);
                seen.add(beforeSemicolon(value));
            }
        });
        // Some decoders also end a pair at a semicolon.
        if (beforeSemicolon(bytes).limit() < bytes.limit()) {
            Form.split(bytes, ';', (name, value) -> {
                if (value.hasRemaining() && isWanted(name, value) && !seen.contains(value)) {
                    add(value);
                }
            });
        }
    }

    private boolean isWanted(ByteBuffer name, ByteBuffer value) {
        if (!declared && !value.hasRemaining()) {
            return false;
        }
        ByteBuffer plain = Form.unescape(name);
        int matched = Form.isMalformed(name)
                ? search.step(
                        0,
                        ODD_ESCAPE
                                .matcher(Text.guess(plain))
                                .replaceAll(odd -> Matcher.quoteReplacement(Character.toString(
                                        Integer.parseInt(odd.group(odd.group(1) == null ? 2 : 1), 16)))))
                : search.step(plain, charsets);
        return search.isComplete(matched) && (declared || !isAccident(value));
    }

    /** Binary data, or the end of a URL that runs out of its JSON string. */
    private static boolean isAccident(ByteBuffer value) {
        Matcher end = EARLY_END.matcher(Text.raw(value));
        ByteBuffer shortest = end.find() ? value.slice(0, end.start()) : value;
        return !Text.isUtf8(shortest) || Text.raw(shortest).contains("\"");
    }

    private void add(ByteBuffer value) {
        search.add(Form.unescape(value), charsets);
        search.doubtIf(
                Form.isMalformed(value) || EARLY_END.matcher(Text.raw(value)).find());
    }

    private static ByteBuffer beforeSemicolon(ByteBuffer bytes) {
        int end = 0;
        while (end < bytes.limit() && bytes.get(end) != ';') {
            end++;
        }
        return bytes.slice(0, end);
    }
}
