package dev.weir.console.decision;

import dev.weir.console.http.Arguments;
import dev.weir.console.http.Fault;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Reads each asker's way to put a question. A proxy sends the client's headers along with its own, so each way takes its
 * facts only from those that this proxy always overwrites, and the asker picks the way by its URL.
 */
final class Questions {
    private static final String FORWARDED_FOR = "X-Forwarded-For";
    private static final Pattern RAW_BYTE = Pattern.compile("[\\x80-\\xff]");

    private Questions() {}

    static Question ofApplication(Arguments given) {
        given.only("method", "url", "address", "headers", "user", "roles", "session", "attributes");
        return new Question(
                given.required("method"),
                given.required("url"),
                given.required("address"),
                given.table("headers"),
                new Vouched(
                        given.optional("user"),
                        given.list("roles"),
                        given.optional("session"),
                        given.table("attributes")));
    }

    static Question ofNginx(HttpServletRequest request) {
        Map<String, List<String>> headers = clientHeaders(request);
        headers.put("Host", List.of(optional(request, "X-Weir-Host")));
        return new Question(
                required(request, "X-Weir-Method"),
                target(required(request, "X-Weir-Uri")),
                required(request, "X-Weir-Address"),
                headers,
                identity(request));
    }

    /** Traefik appends its peer to X-Forwarded-For. */
    static Question ofTraefik(HttpServletRequest request) {
        Map<String, List<String>> headers = clientHeaders(request);
        headers.put("Host", List.of(optional(request, "X-Forwarded-Host")));
        String hops = String.join(",", headers.getOrDefault(FORWARDED_FOR, List.of()));
        int comma = hops.lastIndexOf(',');
        headers.put(FORWARDED_FOR, comma < 0 ? List.of() : List.of(hops.substring(0, comma)));
        return new Question(
                required(request, "X-Forwarded-Method"),
                target(required(request, "X-Forwarded-Uri")),
                hops.substring(comma + 1).strip(),
                headers,
                identity(request));
    }

    private static Map<String, List<String>> clientHeaders(HttpServletRequest request) {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : Collections.list(request.getHeaderNames())) {
            headers.put(name, Collections.list(request.getHeaders(name)));
        }
        headers.remove(DecisionServlet.TOKEN);
        // Tomcat's RemoteIpValve takes the last hop off the header, which leaves one that the client wrote at its end.
        if (Boolean.TRUE.equals(request.getAttribute("org.apache.tomcat.request.forwarded"))) {
            headers.computeIfAbsent(FORWARDED_FOR, unused -> new ArrayList<>()).add(request.getRemoteAddr());
        }
        return headers;
    }

    /** No header is believed unless the proxy's own URL names it. */
    private static Vouched identity(HttpServletRequest request) {
        String user = request.getParameter("user-header");
        String roles = request.getParameter("roles-header");
        return new Vouched(
                user == null ? "" : optional(request, user),
                roles == null ? List.of() : List.of(optional(request, roles).split("\\h*,\\h*", -1)),
                "",
                Map.of());
    }

    /** A proxy passes on bytes that a client failed to encode, and the container reads each as a character. */
    private static String target(String header) {
        return RAW_BYTE.matcher(header)
                .replaceAll(raw ->
                        "%" + HexFormat.of().toHexDigits((byte) raw.group().charAt(0)));
    }

    private static String optional(HttpServletRequest request, String header) {
        return Objects.requireNonNullElse(request.getHeader(header), "");
    }

    private static String required(HttpServletRequest request, String header) {
        String value = optional(request, header);
        if (value.isEmpty()) {
            throw new Fault(400, "the proxy must send the header " + header);
        }
        return value;
    }
}
