package dev.weir.figure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest keys that are in some state, each until its time is up. */
final class Latest<V> {
    static final int CAPACITY = 1000;

    record Entry<V>(Seen seen, long until, V value) {}

    private final Map<String, Entry<V>> entries = new LinkedHashMap<>();

    synchronized void put(Seen seen, long until, V value) {
        entries.remove(seen.name());
        entries.put(seen.name(), new Entry<>(seen, until, value));
        if (entries.size() > CAPACITY) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    /** Unless it has been put again since. */
    synchronized void remove(Entry<V> entry) {
        entries.remove(entry.seen().name(), entry);
    }

    synchronized List<Entry<V>> newestFirst(long now) {
        entries.values().removeIf(entry -> entry.until() <= now);
        List<Entry<V>> list = new ArrayList<>(entries.values());
        Collections.reverse(list);
        return list;
    }
}
