package dev.weir.console.site;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toMap;

import dev.weir.report.Report;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each site's traffic over the last quarter of an hour, so that a page opened in an incident shows how it began. */
public final class History {
    public static final int STEP_SECONDS = 2;
    private static final int POINTS = 15 * 60 / STEP_SECONDS;
    private static final int RULES_PER_POINT = 100;

    /** Per second. Under a shadow rule, {@code refused} is what it would have refused. */
    public record Rate(double requests, double refused) {
        private static final Rate NONE = new Rate(0, 0);

        private static Rate of(long requests, long refused, long millis) {
            return new Rate(perSecond(requests, millis), perSecond(refused, millis));
        }

        private static double perSecond(long count, long millis) {
            return Math.round(Math.max(0, count) * 100_000.0 / millis) / 100.0;
        }

        private Rate plus(Rate other) {
            return new Rate(requests + other.requests, refused + other.refused);
        }
    }

    /** The traffic at a time. {@code rules} has only the busiest, and none that was idle. */
    public record Point(long time, Rate all, Map<String, Rate> rules) {}

    /** A node's latest report, and its traffic since the one before. */
    private record Sample(Report report, Rate all, Map<String, Rate> rules) {}

    private final Map<String, Deque<Point>> points = new HashMap<>();
    private Map<String, Sample> samples = Map.of();

    public void add(long time, List<Site> sites) {
        add(time, sites.stream().collect(toMap(Site::name, Site::nodes)));
    }

    /** Rates are taken for each node by its own clock, so one that joins, leaves or reports late makes no spike. */
    synchronized void add(long time, Map<String, List<Report>> sites) {
        points.keySet().retainAll(sites.keySet());
        Map<String, Sample> next = new HashMap<>();
        sites.forEach((site, reports) -> {
            List<Sample> latest = reports.stream().map(this::sample).toList();
            latest.forEach(sample -> next.put(sample.report.id(), sample));
            Deque<Point> line = points.computeIfAbsent(site, unused -> new ArrayDeque<>());
            line.add(sum(time, latest));
            if (line.size() > POINTS) {
                line.remove();
            }
        });
        samples = next;
    }

    private Sample sample(Report now) {
        Sample last = samples.get(now.id());
        if (last != null && now.time() == last.report.time()) {
            return last;
        }
        if (last == null || now.time() < last.report.time()) {
            return new Sample(now, Rate.NONE, Map.of());
        }
        Report then = last.report;
        long millis = now.time() - then.time();
        Map<String, Report.Rule> earlier = then.rules().stream().collect(toMap(Report.Rule::name, rule -> rule));
        Map<String, Rate> rules = new HashMap<>();
        for (Report.Rule rule : now.rules()) {
            Report.Rule before = earlier.get(rule.name());
            if (before != null && (rule.matched() > before.matched() || refusals(rule) > refusals(before))) {
                rules.put(
                        rule.name(),
                        Rate.of(rule.matched() - before.matched(), refusals(rule) - refusals(before), millis));
            }
        }
        return new Sample(
                now, Rate.of(now.requests() - then.requests(), now.refused() - then.refused(), millis), rules);
    }

    private static long refusals(Report.Rule rule) {
        return rule.refused() + rule.shadowRefused();
    }

    private static Point sum(long time, List<Sample> nodes) {
        Map<String, Rate> rules = new HashMap<>();
        nodes.forEach(node -> node.rules.forEach((name, rate) -> rules.merge(name, rate, Rate::plus)));
        return new Point(
                time,
                nodes.stream().map(Sample::all).reduce(Rate.NONE, Rate::plus),
                rules.entrySet().stream()
                        .sorted(comparingDouble(rule -> -rule.getValue().requests))
                        .limit(RULES_PER_POINT)
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** The points after {@code time}, oldest first. */
    public synchronized List<Point> since(String site, long time) {
        return points.getOrDefault(site, new ArrayDeque<>()).stream()
                .filter(point -> point.time > time)
                .toList();
    }
}
