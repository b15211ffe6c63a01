package dev.weir.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Walks a finished {@link RouteTree} with one look-up for each segment. A place stands for all the branches that a path
 * has reached, and remembers the moves from it. Only the patterns' own words make a move differ, so clients can't add to
 * them; for patterns that combine in very many ways, there is a limit all the same.
 */
final class RouteWalk<V> {
    private static final int MOST_REMEMBERED = 50_000;

    private final Comparator<? super V> order;
    private final Map<List<RouteTree<V>>, Place> places = new ConcurrentHashMap<>();
    private final AtomicInteger room = new AtomicInteger(MOST_REMEMBERED);
    private final Place start;

    RouteWalk(RouteTree<V> tree, Comparator<? super V> order) {
        this.order = order;
        start = new Place(tree.start());
    }

    /** The values of all patterns that match {@code path}, in order. */
    List<V> search(String path) {
        Place place = start;
        for (int from = 0; from < path.length() && !place.isFinal; ) {
            int slash = path.indexOf('/', from);
            int end = slash < 0 ? path.length() : slash;
            if (end > from) {
                place = place.readsWords ? place.after(path.substring(from, end)) : place.afterAnyOther();
            }
            from = end + 1;
        }
        return place.values;
    }

    private final class Place {
        final List<RouteTree<V>> nodes;
        final List<V> values = new ArrayList<>();
        final boolean readsWords;

        /** Whether the rest of a path can change nothing. */
        final boolean isFinal;

        private final Map<String, Place> byLiteral = new ConcurrentHashMap<>();
        private final Map<String, Place> byExtension = new ConcurrentHashMap<>();
        private volatile @Nullable Place otherwise;

        Place(List<RouteTree<V>> nodes) {
            this.nodes = nodes;
            nodes.forEach(node -> values.addAll(node.endingHere()));
            values.sort(order);
            readsWords = nodes.stream().anyMatch(RouteTree::readsWords);
            isFinal = !readsWords && RouteTree.advance(nodes, "").equals(nodes);
        }

        Place after(String segment) {
            Place known = byLiteral.get(segment);
            if (known != null) {
                return known;
            }
            String extension = null;
            for (RouteTree<V> node : nodes) {
                if (node.hasLiteral(segment)) {
                    return learn(byLiteral, segment, segment);
                }
                extension = extension == null ? node.extensionOf(segment) : extension;
            }
            if (extension == null) {
                return afterAnyOther();
            }
            known = byExtension.get(extension);
            return known == null ? learn(byExtension, extension, segment) : known;
        }

        Place afterAnyOther() {
            Place next = otherwise;
            if (next == null) {
                next = move("");
                otherwise = room.get() > 0 ? next : null;
            }
            return next;
        }

        private Place learn(Map<String, Place> moves, String word, String segment) {
            Place next = move(segment);
            if (room.get() > 0) {
                moves.put(word, next);
            }
            return next;
        }

        private Place move(String segment) {
            List<RouteTree<V>> next = RouteTree.advance(nodes, segment);
            return room.updateAndGet(left -> Math.max(0, left - 1 - next.size() / 8)) > 0
                    ? places.computeIfAbsent(next, Place::new)
                    : new Place(next);
        }
    }
}
