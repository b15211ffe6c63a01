package dev.weir.console.site;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import dev.weir.report.Report;
import dev.weir.report.Report.Ban;
import dev.weir.report.Report.NearLimit;
import dev.weir.report.Report.Offender;
import dev.weir.report.Report.RouteCost;
import dev.weir.report.Report.Rule;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures of a site's nodes, added up. Rules keep their order, and the other lists have the worst first. */
public record Totals(
        long requests,
        long refused,
        long recentSeconds,
        List<Rule> rules,
        List<Offender> offenders,
        List<NearLimit> nearLimit,
        List<RouteCost> routes,
        List<Ban> bans) {
    private static final int LONGEST_LIST = 100;

    public static Totals of(List<Report> nodes) {
        Comparator<NearLimit> byShareLeft = comparingDouble(key -> (double) key.remaining() / key.limit());
        Comparator<Ban> longestFirst = comparingLong(ban -> -ban.secondsLeft());
        return new Totals(
                nodes.stream().mapToLong(Report::requests).sum(),
                nodes.stream().mapToLong(Report::refused).sum(),
                nodes.stream().mapToLong(Report::recentSeconds).max().orElse(0),
                merge(nodes, Report::rules, Rule::name, Totals::add).toList(),
                top(
                        merge(nodes, Report::offenders, key -> List.of(key.rule(), key.key()), Totals::add),
                        comparingLong(key -> -key.refused())),
                top(
                        merge(
                                nodes,
                                Report::nearLimit,
                                key -> List.of(key.rule(), key.key()),
                                BinaryOperator.minBy(byShareLeft)),
                        byShareLeft),
                top(
                        merge(nodes, Report::routes, RouteCost::route, Totals::add),
                        comparingDouble(route -> -route.seconds())),
                top(
                        merge(
                                nodes,
                                Report::bans,
                                ban -> List.of(ban.rule(), ban.key()),
                                BinaryOperator.minBy(longestFirst)),
                        longestFirst));
    }

    private static <T> Stream<T> merge(
            List<Report> nodes, Function<Report, List<T>> list, Function<T, ?> identity, BinaryOperator<T> both) {
        Map<Object, T> merged = new LinkedHashMap<>();
        nodes.forEach(node -> list.apply(node).forEach(item -> merged.merge(identity.apply(item), item, both)));
        return merged.values().stream();
    }

    private static <T> List<T> top(Stream<T> items, Comparator<T> order) {
        return items.sorted(order).limit(LONGEST_LIST).toList();
    }

    /** Nodes may have refused the same keys, and they share a cap, so neither of those adds up. */
    private static Rule add(Rule a, Rule b) {
        return new Rule(
                a.name(),
                a.shadow() && b.shadow(),
                union(a.routes(), b.routes()),
                a.matched() + b.matched(),
                a.admitted() + b.admitted(),
                a.refused() + b.refused(),
                a.delayed() + b.delayed(),
                a.shadowRefused() + b.shadowRefused(),
                a.banned() + b.banned(),
                a.recentMatched() + b.recentMatched(),
                a.recentRefused() + b.recentRefused(),
                Math.max(a.recentKeys(), b.recentKeys()),
                a.cacheHits() + b.cacheHits(),
                a.cacheMisses() + b.cacheMisses(),
                a.cacheBypasses() + b.cacheBypasses(),
                a.inFlight() + b.inFlight(),
                a.queued() + b.queued(),
                Math.max(a.cap(), b.cap()));
    }

    private static Offender add(Offender a, Offender b) {
        return new Offender(
                a.rule(), a.key(), a.address().isEmpty() ? b.address() : a.address(), a.refused() + b.refused());
    }

    private static RouteCost add(RouteCost a, RouteCost b) {
        return new RouteCost(
                a.route(), a.requests() + b.requests(), a.seconds() + b.seconds(), union(a.rules(), b.rules()));
    }

    private static List<String> union(List<String> a, List<String> b) {
        return Stream.concat(a.stream(), b.stream()).distinct().toList();
    }
}
