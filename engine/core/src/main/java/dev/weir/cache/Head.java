package dev.weir.cache;

import static dev.weir.time.Micros.SECOND;

import dev.weir.request.Header;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The status and headers of the application's response, and what RFC 9111 lets the cache do with it. */
final class Head {
    static final String TAG = "Cache-Tag";
    static final String PURGE = "Cache-Purge";
    private static final Pattern TAG_SEPARATOR = Pattern.compile("[,\\s]+");
    private static final int MAX_TAGS = 256;
    private static final Set<Integer> STORABLE = Set.of(200, 203, 204, 300, 301, 308, 404, 410);

    /** These are about one connection, one caller or one moment. */
    private static final Names NEVER_STORED = new Names(List.of(
            "connection",
            "keep-alive",
            "proxy-*",
            "te",
            "transfer-encoding",
            "upgrade",
            "authentication-info",
            "date",
            "age",
            "content-length",
            "cache-purge",
            "ratelimit*",
            "x-ratelimit-*",
            "x-request-id",
            "x-correlation-id"));

    final int status;
    private final CachePolicy policy;
    private final List<Header> all;

    /** The lines that the application set, as opposed to something in front of Weir. */
    private final List<Header> own;

    private final Directives directives;
    private final long received;

    Head(int status, List<Header> front, List<Header> all, CachePolicy policy, long received) {
        this.status = status;
        this.policy = policy;
        this.all = List.copyOf(all);
        this.received = received;
        own = new ArrayList<>(all);
        for (Header line : front) {
            own.stream()
                    .filter(h ->
                            h.name().equalsIgnoreCase(line.name()) && h.value().equals(line.value()))
                    // A type set in front may be one that the application then chose as well.
                    .filter(h -> !h.name().equalsIgnoreCase("Content-Type"))
                    .findFirst()
                    .ifPresent(own::remove);
        }
        directives = Directives.of(own);
    }

    static List<String> tags(List<String> lines) {
        return lines.stream()
                .flatMap(TAG_SEPARATOR::splitAsStream)
                .filter(tag -> !tag.isEmpty())
                .toList();
    }

    List<String> tags() {
        return tags(Fields.lines(all, TAG));
    }

    boolean isFailure() {
        return status >= 500 || status == 408 || status == 429;
    }

    /** Whether the status blames this one request, and doesn't say that the page is withdrawn. */
    boolean isClientError() {
        return status / 100 == 4 && status != 401 && status != 403 && status != 404 && status != 410;
    }

    /** The size of the whole body, if the headers give it. */
    OptionalLong length() {
        String range = Fields.first(own, "Content-Range");
        return Fields.number(
                range == null ? Fields.first(own, "Content-Length") : range.substring(range.indexOf('/') + 1));
    }

    /** Why the response can't be stored, if it can't. */
    @Nullable
    String objection() {
        String personal = objection(all);
        if (personal != null) {
            return personal;
        }
        if (directives.hasAny("private")) {
            return "private";
        }
        if (!STORABLE.contains(status)) {
            return "status";
        }
        if (directives.hasAny("no-cache")
                || (directives.members().isEmpty()
                        && Fields.lines(own, "Pragma").contains("no-cache"))) {
            return "no-cache";
        }
        if (Fields.lines(all, "Content-Type").stream().anyMatch(type -> type.startsWith("text/event-stream"))
                || Fields.first(all, "Trailer") != null) {
            return "stream";
        }
        if (tags().size() > MAX_TAGS) {
            return "too-many-tags";
        }
        return born() + lifetime() <= received ? "expired" : null;
    }

    /** What forbids storing whoever said it, and however late. */
    @Nullable
    String objection(List<Header> headers) {
        Directives said = Directives.of(headers);
        if (Fields.first(headers, "Set-Cookie") != null || Fields.first(headers, "Set-Cookie2") != null) {
            return "set-cookie";
        }
        if (said.hasAny("no-store")) {
            return "no-store";
        }
        // Tomcat marks all that it protects as private, which a copy for one user respects.
        if (policy.forEveryone() && said.hasAny("private")) {
            return "private";
        }
        return Fields.members(Fields.lines(headers, "Vary")).contains("*") ? "vary" : null;
    }

    /** The request headers that choose this response, given also the headers that it ended with. */
    List<String> vary(List<Header> last) {
        Set<String> names = new TreeSet<>();
        Fields.members(Fields.lines(all, "Vary")).forEach(name -> names.add(Fields.lower(name)));
        List<String> late = new ArrayList<>(Fields.members(Fields.lines(last, "Vary")));
        Fields.members(Fields.lines(additions().add(), "Vary")).forEach(late::remove);
        late.forEach(name -> names.add(Fields.lower(name)));
        if (encoding() != null) {
            names.add("accept-encoding");
        }
        if (Fields.first(own, "Content-Language") != null) {
            names.add("accept-language");
        }
        return List.copyOf(names);
    }

    @Nullable
    String encoding() {
        return Fields.first(own, "Content-Encoding");
    }

    long born() {
        return received - micros(Fields.number(Fields.first(own, "Age")).orElse(0));
    }

    /** The rule's ttl, which the application can only shorten. */
    long lifetime() {
        OptionalLong seconds = directives.seconds("s-maxage");
        if (seconds.isEmpty()) {
            seconds = directives.seconds("max-age");
        }
        String expires = Fields.first(own, "Expires");
        if (seconds.isEmpty() && expires != null) {
            long date = Fields.date(Fields.first(all, "Date")).orElse(received / SECOND);
            seconds = OptionalLong.of(Math.max(0, Fields.date(expires).orElse(0) - date));
        }
        return seconds.isEmpty() ? policy.ttl : Math.min(policy.ttl, micros(seconds.getAsLong()));
    }

    long staleTime() {
        return directives.hasAny("must-revalidate", "proxy-revalidate", "s-maxage") ? 0 : policy.stale;
    }

    /** What Weir tells later caches about a response that it stores. */
    Edits additions() {
        if (!policy.forEveryone()) {
            return privacy();
        }
        List<Header> add = new ArrayList<>();
        if (Fields.first(all, Directives.HEADER) == null && Fields.first(all, "Expires") == null) {
            add.add(new Header(Directives.HEADER, "max-age=" + policy.ttl / SECOND));
            // Or a browser would go on showing the anonymous page after its user has signed in.
            add.add(new Header("Vary", "Cookie, Authorization"));
        }
        if (!policy.vary.isEmpty()) {
            add.add(new Header("Vary", String.join(", ", policy.vary)));
        }
        return new Edits(List.of(), add);
    }

    /** What it tells them about any response for one owner. The next person at that browser must ask again. */
    Edits privacy() {
        if (policy.forEveryone()) {
            return new Edits(List.of(), List.of());
        }
        Directives said = Directives.of(all);
        String value =
                said.madePrivate() + (directives.members().isEmpty() && !said.hasAny("no-cache") ? ", no-cache" : "");
        return new Edits(List.of(new Header(Directives.HEADER, value)), List.of());
    }

    /** The headers of a hit: the application's own and Weir's additions, to go on top of those set in front. */
    Edits stored() {
        Edits additions = additions();
        List<Header> set = new ArrayList<>(additions.set());
        List<Header> add = new ArrayList<>();
        Set<String> skipped = new HashSet<>();
        Fields.members(Fields.lines(all, "Connection")).forEach(name -> skipped.add(Fields.lower(name)));
        set.forEach(header -> skipped.add(Fields.lower(header.name())));
        Set<String> seen = new HashSet<>(Set.of("vary", "cache-status"));
        for (Header header : own) {
            String name = Fields.lower(header.name());
            if (!NEVER_STORED.contains(name) && !skipped.contains(name)) {
                boolean joinsFront =
                        Fields.lines(all, name).size() > Fields.lines(own, name).size();
                (seen.add(name) && !joinsFront ? set : add).add(header);
            }
        }
        add.addAll(additions.add());
        return new Edits(set, add);
    }

    private static long micros(long seconds) {
        return Math.min(seconds, Integer.MAX_VALUE) * SECOND;
    }
}
