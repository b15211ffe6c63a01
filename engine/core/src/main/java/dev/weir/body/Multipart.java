package dev.weir.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code multipart/form-data}. Libraries for this repair what is malformed, each in its own way. This parser
 * refuses it, so that whichever of them the application uses finds the same parts.
 */
public final class Multipart {
    private static final int MAX_PARTS = 1000;
    private static final int MAX_HEAD = 8 << 10;
    private static final Pattern BOUNDARY = Pattern.compile("(?! )[ -~&&[^\"\\\\;]]{1,200}(?<! )");
    private static final Pattern BOUNDARY_PARAMETER = Pattern.compile("(?i)boundary[\\s*\\d]*+=");
    private static final Pattern NAME_PARAMETER = Pattern.compile("(?i);\\s*+name[\\s*\\d]*+=");
    private static final Pattern HEADER = Pattern.compile("([!-9;-~]++):([^\\r\\n]*+)");

    private Multipart() {}

    /**
     * The parts in order, as slices of {@code bytes}. Their headers are decoded with {@code charset}.
     *
     * @throws Rejection if the body is malformed, or has over 1,000 parts or over 8 KB of headers in one
     */
    public static List<Part> parse(ByteBuffer bytes, String contentType, Charset charset) {
        ByteBuffer body = bytes.slice();
        String text = Text.raw(body);
        String delimiter = "--" + boundary(contentType);
        List<Part> parts = new ArrayList<>();
        int at = text.indexOf(delimiter);
        if (at < 0 || (at > 0 && !text.startsWith("\r\n", at - 2))) {
            throw malformed("doesn't start with its boundary");
        }
        at += delimiter.length();
        while (!text.startsWith("--", at)) {
            int next = nextDelimiter(text, delimiter, at);
            if (next < 0 || !text.startsWith("\r\n", at) || !text.startsWith("\r\n", next - 2)) {
                throw malformed("has a boundary that is missing, or not alone on a line that ends in CRLF");
            }
            // A part with no content may share its blank line's CRLF with the delimiter.
            int blank = text.indexOf("\r\n\r\n", at);
            if (blank < 0 || blank + 4 > next || blank - at > MAX_HEAD) {
                throw malformed("has a part whose headers are too long or don't end");
            }
            if (blank + 4 == next && nextDelimiter(text, delimiter, next + 1) >= 0) {
                throw malformed("has a part with no blank line after its headers");
            }
            if (parts.size() == MAX_PARTS) {
                throw malformed("has more than " + MAX_PARTS + " parts");
            }
            String head = Text.decode(body.slice(at, blank - at), charset);
            parts.add(part(head, body.slice(blank + 4, Math.max(0, next - 2 - (blank + 4)))));
            at = next + delimiter.length();
        }
        if (text.indexOf(delimiter, at) >= 0) {
            throw malformed("goes on after its last boundary");
        }
        return parts;
    }

    private static String boundary(String contentType) {
        String boundary = HeaderValue.parameters(contentType).get("boundary");
        if (boundary == null
                || !BOUNDARY.matcher(boundary).matches()
                || isEncodedWord(boundary)
                || BOUNDARY_PARAMETER.matcher(contentType).results().count() != 1) {
            throw malformed("needs exactly one plain boundary in its Content-Type");
        }
        return boundary;
    }

    /** Finds one after a bare CR or LF too, as some parsers would. */
    private static int nextDelimiter(String text, String delimiter, int from) {
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if ((c == '\n' || c == '\r') && text.startsWith(delimiter, at + 1)) {
                return at + 1;
            }
        }
        return -1;
    }

    /** {@code head} has a CRLF before each line. */
    private static Part part(String head, ByteBuffer content) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        String[] lines = head.split("\r\n", -1);
        for (int i = 1; i < lines.length; i++) {
            Matcher header = HEADER.matcher(lines[i]);
            if (!header.matches()) {
                throw malformed("has a malformed or folded header");
            }
            headers.add(Map.entry(header.group(1), header.group(2).trim()));
        }
        List<String> dispositions = Part.values(headers, "Content-Disposition");
        String disposition = dispositions.isEmpty() ? "" : dispositions.get(0);
        Map<String, String> parameters = HeaderValue.parameters(disposition);
        String name = parameters.get("name");
        if (dispositions.size() > 1
                || NAME_PARAMETER.matcher(disposition).results().count() != (name == null ? 0 : 1)
                || (name != null && isEncodedWord(name))) {
            throw malformed("has a part whose name is encoded or given twice");
        }
        return new Part(List.copyOf(headers), name, fileName(parameters), content);
    }

    /** Prefers RFC 8187's {@code filename*=charset'language'escaped}. */
    private static @Nullable String fileName(Map<String, String> parameters) {
        String[] extended = parameters.getOrDefault("filename*", "").split("'", 3);
        if (extended.length < 3) {
            return parameters.get("filename");
        }
        ByteBuffer name = Form.unescape(ISO_8859_1.encode(extended[2].replace("+", "%2B")));
        return Text.decode(name, Objects.requireNonNullElse(Text.charset(extended[0]), UTF_8));
    }

    /** Tomcat decodes RFC 2047's {@code =?charset?Q?text?=} in any parameter, and Jetty doesn't. */
    private static boolean isEncodedWord(String value) {
        return value.contains("=?");
    }

    private static Rejection malformed(String problem) {
        return Rejection.malformed("The multipart body " + problem + ".");
    }
}
