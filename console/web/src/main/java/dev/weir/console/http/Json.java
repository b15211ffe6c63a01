package dev.weir.console.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** Reads and writes JSON bodies. */
public final class Json {
    private static final JSON FORMAT = JSON.builder()
            .enable(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
            .disable(JSON.Feature.USE_DEFERRED_MAPS)
            .enable(JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS)
            .build();

    private Json() {}

    /** No form can send this content type, and no other site's script without a preflight, which goes unanswered. */
    public static Arguments read(HttpServletRequest request, int maxBytes) throws IOException {
        String type = request.getContentType();
        if (type == null || !type.matches("(?i)application/json\\h*(;.*)?")) {
            throw new Fault(415, "send Content-Type: application/json");
        }
        byte[] body = request.getContentLengthLong() > maxBytes
                ? null
                : request.getInputStream().readNBytes(maxBytes + 1);
        if (body == null || body.length > maxBytes) {
            throw new Fault(413, "the body may have at most " + maxBytes + " bytes");
        }
        return parse(body);
    }

    public static Arguments parse(byte[] json) throws IOException {
        try {
            if (json.length > 0 && FORMAT.anyFrom(json) instanceof Map<?, ?> object) {
                return new Arguments(object);
            }
            throw new Fault(400, "expected a JSON object");
        } catch (JsonProcessingException e) {
            throw new Fault(400, "this is not JSON: " + e.getOriginalMessage());
        }
    }

    public static byte[] bytes(Object value) throws IOException {
        return FORMAT.asBytes(value);
    }

    public static void send(HttpServletResponse response, int status, Object value) throws IOException {
        response.setStatus(status);
        response.setContentType("application/json");
        response.getOutputStream().write(bytes(value));
        response.getOutputStream().write('\n');
    }
}
