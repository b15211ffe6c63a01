package dev.weir.cache;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The latest purges, numbered in order. A response notes the position before the application starts on it, and is
 * dead once one of its labels is purged at a later one. That needs no index, and also catches a purge during the fill.
 * When the log must forget a purge, all that is older counts as purged.
 */
final class PurgeLog {
    /** The label that every response has. */
    static final long EVERYTHING = 0;

    static final int CAPACITY = Shelf.LOG_LENGTH;

    private final Map<Long, Long> positions = new LinkedHashMap<>();
    private volatile long position;
    private long floor;

    PurgeLog(long position) {
        this.position = position;
        floor = position;
    }

    long position() {
        return position;
    }

    synchronized void add(long label) {
        long next = position + 1;
        if (label == EVERYTHING) {
            positions.clear();
            floor = next;
        } else {
            positions.remove(label);
            positions.put(label, next);
        }
        if (positions.size() > CAPACITY) {
            Iterator<Long> oldest = positions.values().iterator();
            floor = oldest.next();
            oldest.remove();
        }
        position = next;
    }

    synchronized boolean purgedSince(long since, long[] labels) {
        for (long label : labels) {
            if (positions.getOrDefault(label, 0L) > since) {
                return true;
            }
        }
        return floor > since;
    }
}
