package dev.weir.console.site;

import static dev.weir.console.site.Finding.Level.ALERT;
import static dev.weir.console.site.Finding.Level.NOTE;
import static dev.weir.console.site.Finding.Level.WARNING;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.weir.console.site.Finding.Level;
import dev.weir.report.Report.Offender;
import dev.weir.report.Report.RouteCost;
import dev.weir.report.Report.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads a site's figures as an experienced operator would. Each threshold keeps a handful of requests from counting. */
public final class Findings {
    private static final int MANY_REFUSALS = 50;
    private static final int FEW_REFUSALS = 10;
    private static final int MANY_KEYS = 10;
    private static final int ENOUGH_FOR_A_SHARE = 20;
    private static final int ENOUGH_TO_MATCH = 1000;
    private static final long MILLIS_TO_MATCH = 300_000;
    private static final int ENOUGH_FOR_A_HIT = 100;
    private static final int COSTLY_SECONDS = 10;
    private static final int NAMED = 5;
    private static final Pattern EVERYONES = Pattern.compile("(global|route)=[^+]*(\\+(global|route)=[^+]*)*");
    private static final Pattern PRIVATE = Pattern.compile("(10|127|192\\.168|172\\.(1[6-9]|2\\d|3[01]))\\..*|::1");

    private final Totals totals;
    private final List<Node> nodes;
    private final List<Finding> found = new ArrayList<>();

    private Findings(Totals totals, List<Node> nodes) {
        this.totals = totals;
        this.nodes = nodes;
    }

    /** The most urgent first. */
    public static List<Finding> of(Totals totals, List<Node> nodes) {
        Findings findings = new Findings(totals, nodes);
        findings.readNodes();
        totals.rules().forEach(findings::readRefusals);
        totals.rules().forEach(findings::readLoad);
        findings.readIdleRules();
        findings.readRoutes();
        findings.found.sort(Comparator.comparing(Finding::level));
        return findings.found;
    }

    private void readNodes() {
        onNodes(
                node -> !node.store().up(),
                ALERT,
                "store-down",
                "The store can't be reached from %s",
                node -> "Each node decides alone, as on-failure says, and other servers' figures are missing here. "
                        + node.store().cause());
        onNodes(
                node -> !node.source().error().isEmpty(),
                ALERT,
                "reload-failed",
                "A changed rules file is not in force on %s",
                node -> "The earlier rules still apply, but a restart would fail. "
                        + node.source().error());
        onNodes(
                Node::differs,
                WARNING,
                "rules-differ",
                "The rules differ on %s",
                node -> tieBreak() + "Unless that is meant, or a roll-out is under way, check "
                        + node.source().file() + ".");
        onNodes(
                node -> node.store().evictions() > 0,
                NOTE,
                "evictions",
                "Counters that were in use have been forgotten on %s",
                node -> "The store was full, so some clients got a fresh allowance. Give it more memory.");
    }

    /** Without a majority, the nodes that are named would seem to be picked at random. */
    private String tieBreak() {
        long usual = nodes.stream().filter(node -> !node.differs()).count();
        Map<String, Long> others = nodes.stream()
                .filter(Node::differs)
                .collect(groupingBy(node -> node.source().digest(), counting()));
        return others.containsValue(usual) ? "The nodes are evenly split, so the rules loaded last count. " : "";
    }

    private void onNodes(Predicate<Node> which, Level level, String kind, String title, Function<Node, String> detail) {
        List<Node> affected = nodes.stream().filter(which).toList();
        if (!affected.isEmpty()) {
            String names = some(affected.stream().map(Node::node).distinct().toList());
            found.add(new Finding(level, kind, "", text(title, names), detail.apply(affected.get(0))));
        }
    }

    private void readRefusals(Rule rule) {
        List<Offender> heavy = totals.offenders().stream()
                .filter(key -> key.rule().equals(rule.name()) && key.refused() >= MANY_REFUSALS)
                .toList();
        List<Offender> attackers = heavy.stream()
                .filter(key -> !EVERYONES.matcher(key.key()).matches())
                .toList();
        long otherKeys = rule.recentKeys() - heavy.size();
        long otherRefusals = rule.recentRefused() - refusals(heavy);
        boolean tight = otherKeys >= MANY_KEYS && otherRefusals <= otherKeys * FEW_REFUSALS;
        String refused = rule.shadow() ? "would have been refused" : "were refused";
        if (!attackers.isEmpty()) {
            boolean proxy = attackers.size() == 1
                    && PRIVATE.matcher(attackers.get(0).address()).matches();
            onRule(
                    rule,
                    ALERT,
                    "attack",
                    "%s looks under attack",
                    text("%,d requests %s from %s.", refusals(attackers), refused, some(keys(attackers)))
                            + (proxy ? " That address is private: if it is a proxy, add it to trusted-proxies." : ""));
        }
        if (tight) {
            onRule(
                    rule,
                    WARNING,
                    "too-tight",
                    "%s may be too tight",
                    text(
                            "%,d keys %s a few times each. Real users look like that, as does a botnet.",
                            otherKeys, refused));
        }
        boolean high = rule.recentMatched() >= ENOUGH_FOR_A_SHARE && rule.recentRefused() * 20 > rule.recentMatched();
        if (high && attackers.isEmpty() && !tight) {
            onRule(
                    rule,
                    WARNING,
                    "high-share",
                    "%s deserves a look",
                    text(
                                    "%,d of its %,d recent requests %s, over 5%%.",
                                    rule.recentRefused(), rule.recentMatched(), refused)
                            + (heavy.isEmpty() ? "" : " All its clients share one limit."));
        }
    }

    private void readLoad(Rule rule) {
        if (rule.queued() > 0) {
            onRule(
                    rule,
                    WARNING,
                    "queueing",
                    "%s is at its cap",
                    text("In flight: %,d. Waiting for a turn: %,d.", rule.inFlight(), rule.queued()));
        }
        if (rule.cacheHits() == 0 && rule.cacheMisses() + rule.cacheBypasses() >= ENOUGH_FOR_A_HIT) {
            onRule(
                    rule,
                    NOTE,
                    "cache-never-hits",
                    "The cache of %s has never had a hit",
                    "Its responses' Cache-Status header says why.");
        }
    }

    private void onRule(Rule rule, Level level, String kind, String title, String detail) {
        found.add(new Finding(rule.shadow() ? NOTE : level, kind, rule.name(), text(title, rule.name()), detail));
    }

    private void readIdleRules() {
        List<String> idle = totals.rules().stream()
                .filter(rule -> rule.matched() == 0 && !rule.name().startsWith("limiter/"))
                .map(Rule::name)
                .toList();
        boolean settled = nodes.stream()
                .anyMatch(node -> node.requests() >= ENOUGH_TO_MATCH
                        && node.time() - node.source().loaded() >= MILLIS_TO_MATCH);
        if (settled && !idle.isEmpty()) {
            found.add(new Finding(
                    NOTE,
                    "never-matches",
                    idle.size() == 1 ? idle.get(0) : "",
                    idle.size() == 1 ? idle.get(0) + " has never matched" : idle.size() + " rules have never matched",
                    (idle.size() == 1 ? "" : "They are " + some(idle) + ". ")
                            + "Check the routes. A filter's paths start within its application."));
        }
    }

    private void readRoutes() {
        double all = totals.routes().stream().mapToDouble(RouteCost::seconds).sum();
        for (RouteCost route : totals.routes()) {
            // What has no path, such as the sum of all 404s, can have no rule.
            boolean uncovered = route.rules().isEmpty() && route.route().contains("/");
            if (uncovered && route.seconds() >= Math.max(COSTLY_SECONDS, all / 4)) {
                found.add(new Finding(
                        NOTE,
                        "uncovered-route",
                        "",
                        route.route() + " is costly and has no rule of its own",
                        text(
                                "It took %,.0f s of server time of late. Consider a budget or a cache.",
                                route.seconds())));
            }
        }
    }

    private static long refusals(List<Offender> offenders) {
        return offenders.stream().mapToLong(Offender::refused).sum();
    }

    private static List<String> keys(List<Offender> offenders) {
        return offenders.stream().map(Offender::key).toList();
    }

    private static String some(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(NAMED, names.size())));
        return names.size() > NAMED ? first + " and " + (names.size() - NAMED) + " more" : first;
    }

    @SuppressWarnings("AnnotateFormatMethod") // its annotation is not a dependency
    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
