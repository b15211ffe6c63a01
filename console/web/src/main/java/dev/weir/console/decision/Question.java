package dev.weir.console.decision;

import dev.weir.address.Address;
import dev.weir.console.http.Fault;
import dev.weir.request.Identity;
import dev.weir.request.PlainRequest;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Someone else's request, as its receiver describes it.
 *
 * @param url a path with its query, or a whole URL
 * @param address the receiver's peer, to which {@code trusted-proxies} then applies
 */
record Question(String method, String url, String address, Map<String, List<String>> headers, Identity identity) {
    private static final Pattern DOTS_OR_SLASH = Pattern.compile("(?i)%2f|/(\\.|%2e){1,2}([/;]|$)");

    Question {
        if (!method.matches("[\\w.-]{1,32}")) {
            throw new Fault(400, "the method must be one word, such as GET");
        }
        if (Address.parse(address) == null) {
            throw new Fault(400, "the client's address must be an IPv4 or IPv6 address");
        }
    }

    /** Throws {@link IllegalArgumentException} if it can't be told which route the URL leads to. */
    PlainRequest request() {
        PlainRequest request = PlainRequest.of(method, url).withRemoteAddress(address);
        // Servlet containers drop ;parameters before they resolve dots, and other servers don't.
        if (request.rawPath().contains(";")
                && DOTS_OR_SLASH.matcher(request.rawPath()).find()) {
            throw new IllegalArgumentException("the path has both a semicolon and a dot segment or an encoded slash");
        }
        headers.forEach((name, lines) -> lines.forEach(line -> request.withHeader(name, line)));
        String host = request.header("Host");
        return url.startsWith("/") && host != null ? request.withHost(host) : request;
    }
}
