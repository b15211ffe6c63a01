package dev.weir.cache;

import dev.weir.request.Header;
import java.util.List;

/** What the cache knows under one id. Times are microseconds since the epoch. */
sealed interface Slot {

    long expires();

    /** The responses are under other ids, which depend on these request headers. */
    record Variants(List<String> vary, long expires) implements Slot {}

    /** The last fill failed, and left no copy to fall back on. */
    record Failed(long expires) implements Slot {}

    /** The last response couldn't be stored, so there is no point in waiting for the next. */
    record Unstorable(long expires) implements Slot {}

    /**
     * A response. Nothing writes to its arrays.
     *
     * @param born when its age was zero
     * @param expires when it can't be served even as a stale copy
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Entry(int status, Edits headers, byte[] body, long[] labels, long born, long freshUntil, long expires)
            implements Slot {

        String header(String name) {
            List<String> lines = Fields.lines(headers.set(), name);
            return lines.isEmpty() ? "" : lines.get(0);
        }
    }

    /** An estimate of the heap that it takes, with its id and its place in the map, that errs on the high side. */
    default int weight() {
        int weight = 320;
        if (this instanceof Variants variants) {
            weight += variants.vary().stream().mapToInt(n -> 64 + n.length()).sum();
        } else if (this instanceof Entry entry) {
            weight += 200 + entry.body().length + 8 * entry.labels().length;
            weight += weight(entry.headers().set()) + weight(entry.headers().add());
        }
        return weight;
    }

    private static int weight(List<Header> headers) {
        return headers.stream()
                .mapToInt(header ->
                        128 + header.name().length() + 2 * header.value().length())
                .sum();
    }
}
