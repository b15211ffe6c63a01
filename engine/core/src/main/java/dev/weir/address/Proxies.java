package dev.weir.address;

import dev.weir.request.Request;
import java.util.List;
import java.util.Objects;

/**
 * Finds the client behind trusted proxies. Each proxy appends its peer to {@code header}, and whatever stands to the
 * left of the first untrusted entry is the client's own invention. So this reads from the right, and no further.
 */
public record Proxies(Networks trusted, String header) {

    public Client clientOf(Request request) {
        String peer = request.remoteAddress();
        Client hop = Client.of(Objects.requireNonNullElse(Address.parse(peer), Address.UNSPECIFIED), peer);
        return trusted.contains(hop.address()) ? behind(hop, request.headers(header)) : hop;
    }

    private Client behind(Client proxy, List<String> lines) {
        Client hop = proxy;
        for (int i = lines.size() - 1; i >= 0; i--) {
            String line = lines.get(i);
            for (int end = line.length(); end >= 0; ) {
                int start = startOfLast(line, end, ',');
                String text = addressIn(line.substring(start, end));
                Address sender = Address.parse(text);
                if (sender == null) {
                    return new Client(hop.address(), true, hop.v4());
                }
                hop = Client.of(sender, text);
                if (!trusted.contains(sender)) {
                    return hop;
                }
                end = start - 1;
            }
        }
        return hop;
    }

    /** The address's text in one entry, or an empty string. */
    private String addressIn(String entry) {
        if (!header.equalsIgnoreCase("Forwarded")) {
            return entry.strip();
        }
        for (int end = entry.length(); end >= 0; ) {
            int start = startOfLast(entry, end, ';');
            String pair = entry.substring(start, end).strip();
            if (pair.regionMatches(true, 0, "for=", 0, 4)) {
                return pair.substring(4).replace("\"", "");
            }
            end = start - 1;
        }
        return "";
    }

    /** Where the item that ends at {@code end} starts. Skips quoted text, in which a proxy may echo the client's. */
    private static int startOfLast(String text, int end, char separator) {
        boolean quoted = false;
        int i = end - 1;
        for (; i >= 0 && (quoted || text.charAt(i) != separator); i--) {
            // Going backwards, a quote inside quotes opens them unless it is escaped.
            if (text.charAt(i) == '"' && !(quoted && i > 0 && text.charAt(i - 1) == '\\')) {
                quoted = !quoted;
            }
        }
        return i + 1;
    }
}
