package dev.weir.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.request.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A response, as the application makes it or the client gets it. Each character of the body is a byte. */
public record Reply(int status, List<Header> headers, String body) {

    public static Reply ok(String body, String... lines) {
        return of(200, body, lines);
    }

    public static Reply of(int status, String body, String... lines) {
        return new Reply(status, parse(lines), body);
    }

    static Reply of(Lookup.Answer answer, List<Header> front) {
        return new Reply(
                answer.status(),
                edited(front, answer.headers()),
                ISO_8859_1.decode(answer.body()).toString());
    }

    static List<Header> parse(String... lines) {
        return Arrays.stream(lines)
                .map(line -> line.split(": ", 2))
                .map(parts -> new Header(parts[0], parts[1]))
                .toList();
    }

    static List<Header> edited(List<Header> headers, Edits edits) {
        List<Header> result = new ArrayList<>(headers);
        for (Header header : edits.set()) {
            result.removeIf(old -> old.name().equalsIgnoreCase(header.name()));
            result.add(header);
        }
        result.addAll(edits.add());
        return result;
    }

    /** All lines of the header, joined; empty if there is none. */
    public String header(String name) {
        return String.join(", ", Fields.lines(headers, name));
    }

    public String cacheStatus() {
        return header("Cache-Status");
    }

    public boolean isHit() {
        return cacheStatus().startsWith("Weir; hit");
    }
}
