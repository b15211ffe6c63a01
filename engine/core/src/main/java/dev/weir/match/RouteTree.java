package dev.weir.match;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Path patterns, merged where they begin alike. A search follows all branches side by side, so its cost grows with the
 * path's length and never with the number of patterns that don't match.
 */
final class RouteTree<V> {
    private final Map<String, RouteTree<V>> literals = new HashMap<>();
    private final Map<String, RouteTree<V>> extensions = new HashMap<>();
    private final List<V> endingHere = new ArrayList<>();
    private final boolean repeats;
    private @Nullable RouteTree<V> one;
    private @Nullable RouteTree<V> many;

    RouteTree() {
        this(false);
    }

    private RouteTree(boolean repeats) {
        this.repeats = repeats;
    }

    void add(List<Step> steps, V value) {
        RouteTree<V> node = this;
        for (Step step : steps) {
            node = node.child(step);
        }
        node.endingHere.add(value);
    }

    private RouteTree<V> child(Step step) {
        return switch (step.type()) {
            case LITERAL -> literals.computeIfAbsent(step.text(), text -> new RouteTree<>());
            case EXTENSION -> extensions.computeIfAbsent(step.text(), text -> new RouteTree<>());
            case ONE -> {
                one = one == null ? new RouteTree<>() : one;
                yield one;
            }
            case MANY -> {
                many = many == null ? new RouteTree<>(true) : many;
                yield many;
            }
        };
    }

    /** The nodes that the empty path reaches. */
    List<RouteTree<V>> start() {
        List<RouteTree<V>> nodes = new ArrayList<>();
        enter(this, nodes);
        return nodes;
    }

    /** The nodes that one more segment reaches. An empty one stands for any that no pattern names. */
    static <V> List<RouteTree<V>> advance(List<RouteTree<V>> nodes, String segment) {
        List<RouteTree<V>> next = new ArrayList<>();
        nodes.forEach(node -> node.advance(segment, next));
        return next;
    }

    List<V> endingHere() {
        return endingHere;
    }

    boolean readsWords() {
        return !literals.isEmpty() || !extensions.isEmpty();
    }

    boolean hasLiteral(String segment) {
        return literals.containsKey(segment);
    }

    /** The segment's extension, if a pattern goes on from here by that. */
    @Nullable
    String extensionOf(String segment) {
        String extension = extensions.isEmpty() ? "" : Segments.extension(segment);
        return !extension.isEmpty() && extensions.containsKey(extension) ? extension : null;
    }

    private void advance(String segment, List<RouteTree<V>> next) {
        enter(literals.get(segment), next);
        enter(one, next);
        if (!extensions.isEmpty()) {
            enter(extensions.get(Segments.extension(segment)), next);
        }
        if (repeats) {
            enter(this, next);
        }
    }

    /** Also enters a {@code **} that follows, since it may stand for nothing. Only those can be reached twice. */
    private static <V> void enter(@Nullable RouteTree<V> node, List<RouteTree<V>> nodes) {
        for (; node != null && !(node.repeats && nodes.contains(node)); node = node.many) {
            nodes.add(node);
        }
    }
}
