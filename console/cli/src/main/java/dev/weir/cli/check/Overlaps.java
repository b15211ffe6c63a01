package dev.weir.cli.check;

import dev.weir.cli.text.Urls;
import dev.weir.match.Match;
import dev.weir.match.Route;
import dev.weir.match.RouteIndex;
import dev.weir.request.PlainRequest;
import dev.weir.request.Request;
import dev.weir.rule.Mode;
import dev.weir.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which rules take in which. It asks the real matcher about sample requests, whose wildcards are filled with text
 * that no route names.
 */
final class Overlaps {
    private static final String ANY = "~any~";
    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");
    private static final List<String> DEPTHS = List.of("", "/" + ANY, ("/" + ANY).repeat(12));

    private final RouteIndex<Rule> index;

    Overlaps(List<Rule> rules) {
        index = new RouteIndex<>(rules, Rule::scope);
    }

    static List<Request> samples(Route route) {
        String text = route.toString();
        int space = text.indexOf(' ');
        int slash = text.indexOf('/');
        String host = text.substring(space + 1, slash).replace("*", "any");
        List<Request> samples = new ArrayList<>();
        for (String depth : text.contains("**") ? DEPTHS : List.of("")) {
            String path = text.substring(slash).replace("/**", depth).replaceAll("\\*|\\{[^}]*}", ANY);
            for (String method :
                    space < 0 ? METHODS : List.of(text.substring(0, space).split(",", -1))) {
                try {
                    samples.add(
                            PlainRequest.of(method, Urls.encoded("/" + path)).withHost(host));
                } catch (IllegalArgumentException unreachable) {
                    // No container passes such a path on, so it has no samples.
                }
            }
        }
        return samples;
    }

    Stream<Rule> matching(Request request) {
        return index.find(request).stream().map(Match::rule);
    }

    boolean applies(Rule rule, Request request) {
        return matching(request).anyMatch(other -> other.name().equals(rule.name()));
    }

    private List<Request> samples(Rule rule, List<Route> routes) {
        return routes.stream()
                .flatMap(route -> samples(route).stream())
                .filter(request -> applies(rule, request))
                .toList();
    }

    /** Whether each of the rule's requests meets some rule of this kind, which may be the rule itself. */
    boolean isGuarded(Rule rule, Predicate<Rule> guard) {
        return samples(rule, rule.scope().match()).stream()
                .allMatch(request -> matching(request).anyMatch(other -> restrains(other, rule) && guard.test(other)));
    }

    /** The other rules that apply to all of this one's requests. */
    List<Rule> around(Rule rule) {
        List<Request> samples = samples(rule, rule.scope().match());
        return samples.stream()
                .limit(1)
                .flatMap(this::matching)
                .filter(other -> !other.name().equals(rule.name()) && restrains(other, rule))
                .filter(other -> Stream.concat(
                                samples.stream(), samples(rule, other.scope().except()).stream())
                        .allMatch(request -> applies(other, request)))
                .toList();
    }

    private static boolean restrains(Rule other, Rule rule) {
        return other.mode() == Mode.ENFORCE || rule.mode() == Mode.SHADOW;
    }
}
