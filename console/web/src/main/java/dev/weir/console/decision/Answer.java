package dev.weir.console.decision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.console.http.Arguments;
import dev.weir.console.http.Json;
import dev.weir.gate.Verdict;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the client is to get: {@code headers} in any case, and the rest unless it is {@code allowed}. */
public record Answer(boolean allowed, int status, Map<String, String> headers, String body) {
    private static final String CONTENT_TYPE = "Content-Type";

    /** With the other headers, this fits nginx's default {@code proxy_buffer_size}. */
    private static final int LONGEST_PACKED = 3500;

    static Answer of(Verdict verdict) {
        Map<String, String> headers = new LinkedHashMap<>();
        verdict.headers().forEach(header -> headers.put(header.name(), header.value()));
        if (verdict instanceof Verdict.Refusal refusal) {
            headers.put(CONTENT_TYPE, refusal.contentType());
            return new Answer(false, refusal.status(), headers, refusal.body());
        }
        return new Answer(true, 200, headers, "");
    }

    static Answer plain(int status, String text) {
        return new Answer(false, status, Map.of(CONTENT_TYPE, "text/plain;charset=utf-8"), text + "\n");
    }

    void sendTo(HttpServletResponse response) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        response.setStatus(status);
        headers.forEach(response::setHeader);
        response.setContentLength(bytes.length);
        response.getOutputStream().write(bytes);
    }

    /** A refusal as one header's value. It sheds its body, and then its headers, until it fits. */
    String pack() throws IOException {
        String packed = Base64.getUrlEncoder()
                .encodeToString(Json.bytes(Map.of("status", status, "headers", headers, "body", body)));
        return packed.length() <= LONGEST_PACKED
                ? packed
                : new Answer(false, status, body.isEmpty() ? Map.of() : headers, "").pack();
    }

    /** Throws {@link IllegalArgumentException} for what {@link #pack} didn't make. */
    static Answer unpack(String packed) throws IOException {
        Arguments parts = Json.parse(Base64.getUrlDecoder().decode(packed));
        Map<String, String> headers = new LinkedHashMap<>();
        parts.table("headers").forEach((name, lines) -> headers.put(name, String.join(", ", lines)));
        return new Answer(false, Integer.parseInt(parts.required("status")), headers, parts.optional("body"));
    }
}
