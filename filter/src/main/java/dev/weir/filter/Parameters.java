package dev.weir.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Combines the parameters that a container has with those of a replayed body. */
final class Parameters {
    private Parameters() {}

    static Map<String, String[]> join(Map<String, String[]> first, List<Map.Entry<String, String>> then) {
        Map<String, List<String>> lists = new LinkedHashMap<>();
        first.forEach((name, values) -> lists.put(name, new ArrayList<>(Arrays.asList(values))));
        then.forEach(pair ->
                lists.computeIfAbsent(pair.getKey(), name -> new ArrayList<>()).add(pair.getValue()));
        Map<String, String[]> joined = new LinkedHashMap<>();
        lists.forEach((name, values) -> joined.put(name, values.toArray(String[]::new)));
        return Collections.unmodifiableMap(joined);
    }

    static boolean same(Map<String, String[]> one, Map<String, String[]> other) {
        return one.size() == other.size()
                && one.entrySet().stream()
                        .allMatch(entry -> Arrays.equals(entry.getValue(), other.get(entry.getKey())));
    }

    /** Whether {@code all} holds the body's parameters already, as it does behind another wrapper that replays. */
    static boolean include(Map<String, String[]> all, List<Map.Entry<String, String>> body, @Nullable String query) {
        long inQuery = query == null
                ? 0
                : Arrays.stream(query.split("&"))
                        .filter(pair -> !pair.isEmpty())
                        .count();
        return all.values().stream().mapToLong(values -> values.length).sum() >= inQuery + body.size()
                && body.stream().allMatch(pair -> all.containsKey(pair.getKey()));
    }
}
