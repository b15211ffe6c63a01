package dev.weir.redis;

import dev.weir.key.KeyText;
import dev.weir.store.Counter;
import java.util.List;
import java.util.stream.IntStream;

/** Names Weir's keys in Redis. The braces put all of one client's counters in one slot of a cluster. */
final class KeyNames {
    /** Changes whenever a stored value would be read differently, so that old and new nodes never share one. */
    private static final int FORMAT = 1;

    private static final int PROBES = 8;

    private final String stem;

    KeyNames(String prefix, String namespace) {
        stem = prefix + FORMAT + ':' + KeyText.escape(namespace) + ':';
    }

    String state(Counter counter, String key) {
        return stem + counter.name() + ":{" + key + '}';
    }

    /** The keys of board.lua. */
    List<Object> board(String name) {
        String board = stem + "{board:" + KeyText.escape(name) + "}:";
        return List.of(board + "version", board + "ends", board + "texts");
    }

    String nodes() {
        return stem + "nodes";
    }

    String cache() {
        return stem + "cache:";
    }

    /** Keys that never exist. Their slots are spread evenly over a cluster's, whatever the stem. */
    List<String> probes() {
        return IntStream.range(0, PROBES)
                .mapToObj(i -> stem + "probe:{" + i + '}')
                .toList();
    }
}
