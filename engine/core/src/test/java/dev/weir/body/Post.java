package dev.weir.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.gate.Call;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Optional;

/** A request with a body, which is written with one character for each byte. */
public record Post(String query, String type, String body) {
    public static final String FORM = "application/x-www-form-urlencoded";
    public static final String JSON = "application/json";
    static final String MULTIPART = "multipart/form-data; boundary=b";

    public static Post of(String type, String body) {
        return new Post("", type, body);
    }

    /** Each part is its headers, a blank line and its content. */
    static Post multipart(String... parts) {
        return of(MULTIPART, "--b\r\n" + String.join("\r\n--b\r\n", parts) + "\r\n--b--\r\n");
    }

    static String part(String parameters, String content) {
        return "Content-Disposition: form-data; " + parameters + "\r\n\r\n" + content;
    }

    static String in(String charset, String text) {
        return new String(text.getBytes(Charset.forName(charset)), ISO_8859_1);
    }

    static String utf8(String text) {
        return in(UTF_8.name(), text);
    }

    Post as(String otherType) {
        return new Post(query, otherType, body);
    }

    ByteBuffer bytes() {
        return ByteBuffer.wrap(body.getBytes(ISO_8859_1));
    }

    /** Takes more headers as names and values in turn. */
    public Fields fields(String... headers) {
        Call call = new Call("POST /?" + query);
        if (!type.isEmpty()) {
            call.withHeader("Content-Type", type);
        }
        for (int i = 0; i < headers.length; i += 2) {
            call.withHeader(headers[i], headers[i + 1]);
        }
        BodyBuffer buffer = new Bodies(BodyLimits.read(Optional.empty())).open(call);
        buffer.accept(bytes());
        return buffer.fields();
    }

    @Override
    public String toString() {
        StringBuilder shown = new StringBuilder("?" + query + " [" + type + "] ");
        body.chars().limit(400).forEach(c -> shown.append(c < 32 || c > 126 ? "<%02x>".formatted(c) : (char) c));
        return shown.toString();
    }
}
