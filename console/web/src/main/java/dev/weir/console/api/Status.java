package dev.weir.console.api;

import dev.weir.console.site.Finding;
import dev.weir.console.site.Findings;
import dev.weir.console.site.History;
import dev.weir.console.site.Node;
import dev.weir.console.site.Site;
import dev.weir.console.site.Totals;
import dev.weir.report.Order;
import dev.weir.report.Report;
import java.util.List;

/** All that the dashboard shows, in one answer, since the server's own rules may count each request for it. */
public record Status(
        String site,
        long time,
        String user,
        List<Summary> sites,
        List<Finding> findings,
        Totals totals,
        List<Order> orders,
        List<Node> nodes,
        List<History.Point> history) {

    static Status of(String user, List<Site> sites, Site site, List<History.Point> history) {
        List<Report> reports = site.nodes();
        Totals totals = Totals.of(reports);
        List<Node> nodes = Node.of(reports);
        return new Status(
                site.name(),
                System.currentTimeMillis(),
                user,
                Summary.of(sites),
                Findings.of(totals, nodes),
                totals,
                site.orders(),
                nodes,
                history);
    }

    /** Enough to tell sites apart. */
    public record Summary(String name, String namespace, String store, String file, int nodes) {

        static List<Summary> of(List<Site> sites) {
            return sites.stream().map(Summary::of).toList();
        }

        private static Summary of(Site site) {
            Report first = site.local().get(0);
            return new Summary(
                    site.name(),
                    first.namespace(),
                    first.store().kind(),
                    first.source().file(),
                    site.nodes().size());
        }
    }
}
