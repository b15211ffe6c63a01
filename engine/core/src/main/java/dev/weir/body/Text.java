package dev.weir.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text. No method moves a buffer's position. */
final class Text {
    private static final String ASCII = new String(IntStream.range(0, 128).toArray(), 0, 128);

    private Text() {}

    static String decode(ByteBuffer bytes, Charset charset) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return new String(copy, charset);
    }

    /** One character for each byte. */
    static String raw(ByteBuffer bytes) {
        return decode(bytes, ISO_8859_1);
    }

    /**
     * Reads UTF-8 sequences as UTF-8 and other bytes as ISO-8859-1. It decides for each character, so that a stray
     * byte can't change how the rest is read. Overlong sequences are decoded, as some JSON parsers decode them.
     */
    static String guess(ByteBuffer bytes) {
        StringBuilder text = new StringBuilder(bytes.remaining());
        int at = bytes.position();
        while (at < bytes.limit()) {
            int length = sequenceLength(bytes, at);
            int point = length == 1 ? bytes.get(at) & 0xff : bytes.get(at) & (0x7f >> length);
            for (int i = 1; i < length; i++) {
                point = (point << 6) | (bytes.get(at + i) & 0x3f);
            }
            text.appendCodePoint(Character.isValidCodePoint(point) ? point : 0xfffd);
            at += length;
        }
        return text.toString();
    }

    /** Whether {@link #guess} finds an ASCII character where a strict decoder finds none. */
    static boolean hidesAscii(ByteBuffer bytes, String guessed) {
        return IntStream.range(bytes.position(), bytes.limit())
                        .filter(at -> bytes.get(at) >= 0)
                        .count()
                != guessed.chars().filter(c -> c < 128).count();
    }

    static boolean isUtf8(ByteBuffer bytes) {
        return UTF_8.encode(decode(bytes, UTF_8)).equals(bytes);
    }

    static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 128) {
                return false;
            }
        }
        return true;
    }

    /** False for UTF-16, EBCDIC and charsets with shift sequences, in which ASCII bytes can spell anything. */
    static boolean extendsAscii(Charset charset) {
        return charset.equals(UTF_8) || new String(ASCII.getBytes(ISO_8859_1), charset).equals(ASCII);
    }

    /** Null for a name that this JVM doesn't know, which the application therefore can't obey. */
    static @Nullable Charset charset(String name) {
        return Charsets.BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    /** {@link Charset#forName} searches the class path for each unknown name, and one body can hold thousands. */
    private static final class Charsets {
        static final Map<String, Charset> BY_NAME = new HashMap<>();

        static {
            for (Charset charset : Charset.availableCharsets().values()) {
                BY_NAME.put(charset.name().toLowerCase(Locale.ROOT), charset);
                charset.aliases().forEach(alias -> BY_NAME.put(alias.toLowerCase(Locale.ROOT), charset));
            }
        }

        private Charsets() {}
    }

    private static int sequenceLength(ByteBuffer bytes, int at) {
        int length = Integer.numberOfLeadingZeros(~bytes.get(at) & 0xff) - 24;
        if (length < 2 || length > 4 || length > bytes.limit() - at) {
            return 1;
        }
        for (int i = 1; i < length; i++) {
            if ((bytes.get(at + i) & 0xc0) != 0x80) {
                return 1;
            }
        }
        return length;
    }
}
