package dev.weir.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;

/** Turns a path as sent into the path that Tomcat routes on. */
final class Paths {
    private Paths() {}

    /** @throws IllegalArgumentException if a container would answer 400 */
    static String routed(String raw) {
        boolean plain = true;
        char previous = 0;
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i);
            if (c <= ' ' || c >= 0x7f || c == '\\' || c == '#') {
                throw new IllegalArgumentException("the path has a character that must be percent-encoded");
            }
            plain &= c != '%' && c != ';' && (previous != '/' || (c != '/' && c != '.'));
            previous = c;
        }
        return plain ? raw : normalised(raw);
    }

    private static String normalised(String raw) {
        Deque<String> kept = new ArrayDeque<>();
        String last = "";
        for (String segment : raw.split("/", -1)) {
            int parameters = segment.indexOf(';');
            last = decoded(parameters < 0 ? segment : segment.substring(0, parameters));
            if (last.equals("..")) {
                if (kept.pollLast() == null) {
                    throw new IllegalArgumentException("the path leads above the root");
                }
            } else if (!last.isEmpty() && !last.equals(".")) {
                kept.add(last);
            }
        }
        return "/" + String.join("/", kept) + (last.isEmpty() && !kept.isEmpty() ? "/" : "");
    }

    private static String decoded(String segment) {
        if (segment.indexOf('%') < 0) {
            return segment;
        }
        ByteBuffer bytes = ByteBuffer.allocate(segment.length());
        for (int i = 0; i < segment.length(); i += segment.charAt(i) == '%' ? 3 : 1) {
            bytes.put((byte) (segment.charAt(i) == '%' ? escaped(segment, i) : segment.charAt(i)));
        }
        try {
            return UTF_8.newDecoder().decode(bytes.flip()).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("the path is not UTF-8", e);
        }
    }

    private static int escaped(String segment, int at) {
        if (at + 2 >= segment.length()
                || !HexFormat.isHexDigit(segment.charAt(at + 1))
                || !HexFormat.isHexDigit(segment.charAt(at + 2))) {
            throw new IllegalArgumentException("the path has a % without two hexadecimal digits");
        }
        int value = HexFormat.fromHexDigits(segment, at + 1, at + 3);
        if (value == 0 || value == '/' || value == '\\') {
            throw new IllegalArgumentException("the path has an encoded slash, backslash or NUL");
        }
        return value;
    }
}
