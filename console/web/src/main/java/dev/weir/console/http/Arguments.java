package dev.weir.console.http;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a JSON object. One that is missing or of the wrong type is a {@link Fault}. */
public final class Arguments {
    private final Map<?, ?> members;

    Arguments(Map<?, ?> members) {
        this.members = members;
    }

    /** Refuses any other member, since a misspelt {@code rule} would widen a reset to all rules. */
    public Arguments only(String... names) {
        for (Object name : members.keySet()) {
            if (!List.of(names).contains(name)) {
                throw new Fault(400, "unknown member '" + name + "'; there are " + String.join(", ", names));
            }
        }
        return this;
    }

    public String required(String name) {
        String value = optional(name);
        if (value.isBlank()) {
            throw new Fault(400, "'" + name + "' is missing");
        }
        return value;
    }

    /** Empty if it is missing or null. */
    public String optional(String name) {
        return text(name, members.get(name));
    }

    public List<String> list(String name) {
        return texts(name, members.get(name));
    }

    /** An object of which each member is a value or a list of them. */
    public Map<String, List<String>> table(String name) {
        Map<String, List<String>> table = new LinkedHashMap<>();
        Object value = members.get(name);
        if (value instanceof Map<?, ?> object) {
            object.forEach((key, values) -> table.put(key.toString(), texts(name + "." + key, values)));
        } else if (value != null && !value.equals(List.of())) { // PHP writes an empty object as []
            throw new Fault(400, "'" + name + "' must be an object");
        }
        return table;
    }

    private static List<String> texts(String name, @Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(item -> text(name, item)).toList();
        }
        return value == null ? List.of() : List.of(text(name, value));
    }

    private static String text(String name, @Nullable Object value) {
        if (value instanceof Map || value instanceof List || value instanceof Boolean) {
            throw new Fault(400, "'" + name + "' must be a string");
        }
        return value == null ? "" : value.toString();
    }
}
