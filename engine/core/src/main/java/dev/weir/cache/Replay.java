package dev.weir.cache;

import static dev.weir.time.Micros.SECOND;

import dev.weir.request.Header;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers a request from a stored response: whole, in part, or with 304. */
final class Replay {
    private static final Pattern RANGE = Pattern.compile("(?i)bytes=(\\d{1,18})?-(\\d{1,18})?");

    private Replay() {}

    /** Takes the parameters of {@code Cache-Status}, to which it adds the ttl. */
    static Lookup.Answer answer(Slot.Entry entry, Snapshot request, long now, String cacheStatus) {
        List<Header> set = new ArrayList<>(entry.headers().set());
        List<Header> add = new ArrayList<>(entry.headers().add());
        long age = Math.max(0, now - entry.born()) / SECOND;
        set.add(new Header("Age", Long.toString(age)));
        add.add(Fields.cacheStatus(cacheStatus + "; ttl=" + Math.floorDiv(entry.freshUntil() - now, SECOND)));
        int status = entry.status();
        ByteBuffer body = ByteBuffer.wrap(entry.body()).asReadOnlyBuffer();
        if (status < 300 && isUnchanged(entry, request)) {
            status = 304;
            set.removeIf(Replay::describesBody);
            add.removeIf(Replay::describesBody);
            body.limit(0);
        } else if (request.method().equals("HEAD")) {
            body.limit(0);
        } else if (status == 200 && narrow(body, entry, request)) {
            status = 206;
            set.removeIf(header -> header.name().equalsIgnoreCase("Content-Length"));
            set.add(new Header("Content-Length", Integer.toString(body.remaining())));
            set.add(new Header(
                    "Content-Range", "bytes " + body.position() + "-" + (body.limit() - 1) + "/" + body.capacity()));
        }
        return new Lookup.Answer(status, new Edits(set, add), body.slice());
    }

    private static boolean describesBody(Header header) {
        return List.of("content-type", "content-length", "content-encoding", "content-language")
                .contains(Fields.lower(header.name()));
    }

    private static boolean isUnchanged(Slot.Entry entry, Snapshot request) {
        List<String> known = request.headers("If-None-Match");
        if (!known.isEmpty()) {
            String tag = opaque(entry.header("ETag"));
            return Fields.members(known).stream()
                    .anyMatch(member -> member.equals("*") || opaque(member).equals(tag));
        }
        OptionalLong since = Fields.date(request.header("If-Modified-Since"));
        return since.isPresent()
                && Fields.date(entry.header("Last-Modified")).orElse(entry.born() / SECOND) <= since.getAsLong();
    }

    private static String opaque(String tag) {
        return tag.startsWith("W/") ? tag.substring(2) : tag;
    }

    /** Serves one satisfiable range, if the application offers ranges. Any other may be answered with the whole. */
    private static boolean narrow(ByteBuffer body, Slot.Entry entry, Snapshot request) {
        String asked = request.header("Range");
        if (asked == null || !entry.header("Accept-Ranges").equalsIgnoreCase("bytes")) {
            return false;
        }
        String version = request.header("If-Range");
        if (version != null
                && (version.isEmpty()
                        || version.startsWith("W/")
                        || !(version.equals(entry.header("ETag")) || version.equals(entry.header("Last-Modified"))))) {
            return false;
        }
        Matcher range = RANGE.matcher(asked);
        if (!range.matches()) {
            return false;
        }
        int size = body.capacity();
        OptionalLong first = Fields.number(range.group(1));
        OptionalLong last = Fields.number(range.group(2));
        long from = first.orElse(Math.max(0, size - last.orElse(0)));
        long to = first.isPresent() ? Math.min(size, last.orElse(size) + 1) : size;
        if (from >= to) {
            return false;
        }
        body.limit((int) to).position((int) from);
        return true;
    }
}
