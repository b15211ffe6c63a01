package dev.weir.body;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;

/** Parses {@code application/x-www-form-urlencoded}. */
public final class Form {
    private static final int MAX_PAIRS = 10_000;

    private Form() {}

    /** A parameter. It is malformed if it has a percent sign that starts no escape, which is then kept as it is. */
    public record Pair(String name, String value, boolean malformed) {}

    /**
     * The pairs in order. A name with no equals sign has an empty value.
     *
     * @throws Rejection if there are more than 10,000
     */
    public static List<Pair> parse(ByteBuffer bytes, Charset charset) {
        List<Pair> pairs = new ArrayList<>();
        split(bytes, '&', (name, value) -> {
            if (pairs.size() == MAX_PAIRS) {
                throw Rejection.malformed("The form has more than " + MAX_PAIRS + " fields.");
            }
            pairs.add(new Pair(
                    Text.decode(unescape(name), charset),
                    Text.decode(unescape(value), charset),
                    isMalformed(name) || isMalformed(value)));
        });
        return pairs;
    }

    /** Gives each name and value, still escaped. Pairs end at an ampersand and at {@code separator}. */
    static void split(ByteBuffer bytes, char separator, BiConsumer<ByteBuffer, ByteBuffer> pairs) {
        int start = bytes.position();
        int equals = -1;
        for (int at = start; at <= bytes.limit(); at++) {
            int c = at == bytes.limit() ? '&' : bytes.get(at);
            if (c == '=' && equals < 0) {
                equals = at;
            } else if (c == '&' || c == separator) {
                if (at > start) {
                    int nameEnd = equals < 0 ? at : equals;
                    int valueStart = Math.min(nameEnd + 1, at);
                    pairs.accept(bytes.slice(start, nameEnd - start), bytes.slice(valueStart, at - valueStart));
                }
                start = at + 1;
                equals = -1;
            }
        }
    }

    static ByteBuffer unescape(ByteBuffer escaped) {
        ByteBuffer plain = ByteBuffer.allocate(escaped.limit());
        int at = 0;
        while (at < escaped.limit()) {
            byte b = escaped.get(at);
            if (isEscape(escaped, at)) {
                int high = HexFormat.fromHexDigit(escaped.get(at + 1));
                plain.put((byte) (high * 16 + HexFormat.fromHexDigit(escaped.get(at + 2))));
                at += 3;
            } else {
                plain.put(b == '+' ? (byte) ' ' : b);
                at++;
            }
        }
        return plain.flip();
    }

    static boolean isMalformed(ByteBuffer escaped) {
        for (int at = 0; at < escaped.limit(); at++) {
            if (escaped.get(at) == '%' && !isEscape(escaped, at)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isEscape(ByteBuffer bytes, int at) {
        return bytes.get(at) == '%'
                && at + 2 < bytes.limit()
                && HexFormat.isHexDigit(bytes.get(at + 1))
                && HexFormat.isHexDigit(bytes.get(at + 2));
    }
}
