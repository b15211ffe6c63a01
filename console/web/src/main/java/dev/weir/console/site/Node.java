package dev.weir.console.site;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.weir.report.Report;
import java.util.List;
import java.util.Map;

/**
 * A node's health.
 *
 * @param differs whether its rules are not those of most nodes or, in a tie, those loaded last
 */
public record Node(
        String id,
        String node,
        long started,
        long time,
        boolean differs,
        Report.Source source,
        Report.Store store,
        long requests,
        long refused,
        double recentP50Seconds,
        double recentP99Seconds,
        long cacheBytes) {

    public static List<Node> of(List<Report> reports) {
        Map<String, Long> votes =
                reports.stream().collect(groupingBy(report -> report.source().digest(), counting()));
        String usual = reports.stream()
                .map(Report::source)
                .max(comparingLong((Report.Source source) -> votes.getOrDefault(source.digest(), 0L))
                        .thenComparingLong(Report.Source::loaded))
                .map(Report.Source::digest)
                .orElse("");
        return reports.stream()
                .map(report -> new Node(
                        report.id(),
                        report.node(),
                        report.started(),
                        report.time(),
                        !report.source().digest().equals(usual),
                        report.source(),
                        report.store(),
                        report.requests(),
                        report.refused(),
                        report.latency().recentP50Seconds(),
                        report.latency().recentP99Seconds(),
                        report.cacheBytes()))
                .toList();
    }
}
