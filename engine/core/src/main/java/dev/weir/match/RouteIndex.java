package dev.weir.match;

import dev.weir.request.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Finds the rules for a request, about as quickly among a thousand as among ten. */
public final class RouteIndex<R> {
    /** A rule's exceptions come before its routes, so the first entry found for a rule settles it. */
    private static final Comparator<Entry<?>> IN_ORDER = Comparator.comparingInt(Entry::order);

    private static final int LONGEST_HOST = 253;

    private final RouteWalk<Entry<R>> anyHost;
    private final Map<String, RouteWalk<Entry<R>>> byHost = new HashMap<>();
    private int entries;

    public RouteIndex(List<R> rules, Function<R, Scope> scopeOf) {
        Map<String, RouteTree<Entry<R>>> trees = new HashMap<>();
        for (R rule : rules) {
            Scope scope = scopeOf.apply(rule);
            scope.except().forEach(route -> add(trees, rule, route, true));
            scope.match().forEach(route -> add(trees, rule, route, false));
        }
        anyHost = new RouteWalk<>(Objects.requireNonNullElseGet(trees.remove(""), RouteTree::new), IN_ORDER);
        trees.forEach((host, tree) -> byHost.put(host, new RouteWalk<>(tree, IN_ORDER)));
    }

    private void add(Map<String, RouteTree<Entry<R>>> trees, R rule, Route route, boolean exempts) {
        List<Match<R>> anywhere = route.hasNamedSegment() ? List.of() : List.of(new Match<>(rule, route, ""));
        trees.computeIfAbsent(route.host(), host -> new RouteTree<>())
                .add(route.steps(), new Entry<>(entries++, rule, route, exempts, anywhere));
    }

    /** Where containers differ on what a path means, a rule applies if it does under either reading. */
    public List<Match<R>> find(Request request) {
        return find(request, request.method().toUpperCase(Locale.ROOT));
    }

    /** The rules that would apply if the request had this method. */
    public List<Match<R>> find(Request request, String method) {
        String path = request.path();
        List<Match<R>> matches = find(request, method, path);
        if (Segments.hasDots(path)) {
            return union(find(request, method, String.join("/", Segments.withoutDots(Segments.of(path)))), matches);
        }
        if (request.isWelcomeFile()) {
            return union(matches, find(request, method, path.substring(0, path.lastIndexOf('/') + 1)));
        }
        return matches;
    }

    private List<Match<R>> find(Request request, String method, String path) {
        List<Entry<R>> found = anyHost.search(path);
        if (!byHost.isEmpty()) {
            found = new ArrayList<>(found);
            searchHosts(request.host(), path, found);
            found.sort(IN_ORDER);
        }
        List<Match<R>> matches = List.of();
        R settled = null;
        for (int i = 0; i < found.size(); i++) {
            Entry<R> entry = found.get(i);
            if (entry.rule() != settled && entry.route().acceptsMethod(method)) {
                settled = entry.rule();
                if (!entry.exempts()) {
                    // Most requests match one rule, and then nothing is copied.
                    matches = matches.isEmpty() ? entry.matching(path) : plus(matches, entry.matching(path));
                }
            }
        }
        return matches;
    }

    /** Adds to {@code known} itself once that is no entry's own list, which has one element. */
    private static <M> List<M> plus(List<M> known, List<M> more) {
        List<M> all = known.size() == 1 ? new ArrayList<>(known) : known;
        all.addAll(more);
        return all;
    }

    private void searchHosts(String asked, String path, List<Entry<R>> found) {
        String host = (asked.endsWith(".") ? asked.substring(0, asked.length() - 1) : asked).toLowerCase(Locale.ROOT);
        searchHost(host, path, found);
        int from = Math.max(0, host.length() - LONGEST_HOST);
        for (int dot = host.indexOf('.', from); dot >= 0; dot = host.indexOf('.', dot + 1)) {
            searchHost("*" + host.substring(dot), path, found);
        }
    }

    private void searchHost(String pattern, String path, List<Entry<R>> found) {
        RouteWalk<Entry<R>> walk = byHost.get(pattern);
        if (walk != null) {
            found.addAll(walk.search(path));
        }
    }

    private List<Match<R>> union(List<Match<R>> first, List<Match<R>> more) {
        List<Match<R>> matches = new ArrayList<>(first);
        for (Match<R> match : more) {
            if (first.stream().noneMatch(known -> known.rule() == match.rule())) {
                matches.add(match);
            }
        }
        return matches;
    }

    /** Unless its route names a segment, it has one match for {@code anywhere}. */
    private record Entry<R>(int order, R rule, Route route, boolean exempts, List<Match<R>> anywhere) {

        List<Match<R>> matching(String path) {
            return anywhere.isEmpty() ? List.of(new Match<>(rule, route, path)) : anywhere;
        }
    }
}
