package dev.weir.rule;

import dev.weir.match.Route;
import dev.weir.request.Completion;
import dev.weir.request.Query;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a response can be recognised. All the parts that are given must hold.
 *
 * @param statuses empty for any
 * @param locations where it redirects to; empty for anywhere, or nowhere
 */
public record Sign(
        Set<Integer> statuses,
        List<Place> locations,
        @Nullable Attribute attribute) {

    boolean shows(Completion completion, @Nullable Redirect redirect) {
        return (statuses.isEmpty() || statuses.contains(completion.status()))
                && (locations.isEmpty()
                        || (redirect != null
                                && locations.stream().anyMatch(place -> place.is(redirect.path(), redirect.query()))))
                && (attribute == null || attribute.isIn(completion));
    }

    /** Whether it names nothing that only one outcome would lead to. */
    public boolean isBare() {
        return attribute == null && (locations.isEmpty() || locations.stream().anyMatch(Place::isAnywhere));
    }

    /** A path pattern, and a query parameter that must be there too. */
    public record Place(
            Route path,
            @Nullable String parameter,
            @Nullable String value) {
        boolean isAnywhere() {
            return parameter == null && path.toString().equals(Route.EVERYTHING.toString());
        }

        boolean is(String target, @Nullable String query) {
            String actual = parameter == null ? "" : Query.first(query, parameter);
            return path.coversPath(target) && actual != null && (value == null || value.equals(actual));
        }
    }

    /** A request attribute with this value or, if none is given, with any but {@code false}. */
    public record Attribute(String name, @Nullable String value) {
        public boolean isIn(Completion completion) {
            Object actual = completion.attribute(name);
            return actual != null
                    && (value == null
                            ? !actual.toString().equals("false")
                            : actual.toString().equals(value));
        }
    }
}
