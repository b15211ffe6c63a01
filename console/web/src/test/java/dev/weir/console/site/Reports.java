package dev.weir.console.site;

import dev.weir.report.Report;
import java.util.ArrayList;
import java.util.List;

/** Describes a node that a test can't bring about: it starts healthy and idle. */
public final class Reports {
    private final String id;
    private final List<Report.Rule> rules = new ArrayList<>();
    private final List<Report.Offender> offenders = new ArrayList<>();
    private final List<Report.RouteCost> routes = new ArrayList<>();
    private Report.Source source = new Report.Source("weir.yaml", "same", 0, 0, 0, "");
    private Report.Store store = new Report.Store("redis", true, "", 1, 0, 0, 0, 0, 0);
    private Report.Latency latency = new Report.Latency(0, 0, List.of(), 0, 0);
    private long time = 3_600_000;

    private Reports(String id) {
        this.id = id;
    }

    public static Reports node(String id) {
        return new Reports(id);
    }

    public Reports at(long millis) {
        time = millis;
        return this;
    }

    public Reports rule(String name, long matched, long refused, long keys) {
        return rule(new Report.Rule(
                name,
                false,
                List.of(),
                matched,
                matched - refused,
                refused,
                0,
                0,
                0,
                matched,
                refused,
                keys,
                0,
                0,
                0,
                0,
                0,
                0));
    }

    public Reports rule(Report.Rule rule) {
        rules.add(rule);
        return this;
    }

    public Reports offender(String rule, String key, String address, long refused) {
        offenders.add(new Report.Offender(rule, key, address, refused));
        return this;
    }

    public Reports route(String route, double seconds, String... covering) {
        routes.add(new Report.RouteCost(route, 10, seconds, List.of(covering)));
        return this;
    }

    public Reports source(String digest, long loaded, String error) {
        source = new Report.Source("weir.yaml", digest, loaded, 0, 0, error);
        return this;
    }

    public Reports store(String cause, long evictions) {
        store = new Report.Store("redis", cause.isEmpty(), cause, 1, 0, 0, 0, evictions, 0);
        return this;
    }

    public Reports latency(long count, double sum, Report.Bucket... buckets) {
        latency = new Report.Latency(count, sum, List.of(buckets), 0, 0);
        return this;
    }

    public Report report() {
        return new Report(
                id,
                "1@" + id,
                "",
                time,
                0,
                source,
                rules.stream().mapToLong(Report.Rule::matched).sum(),
                rules.stream().mapToLong(Report.Rule::refused).sum(),
                300,
                rules,
                latency,
                store,
                0,
                offenders,
                List.of(),
                routes,
                List.of());
    }
}
