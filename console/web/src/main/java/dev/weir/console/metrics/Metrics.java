package dev.weir.console.metrics;

import dev.weir.report.Report;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.List;

/** Names the figures of reports. Nodes are never added up here: one that restarted would make the sum fall. */
final class Metrics {
    private static final int TOP = 10;

    private final Families out = new Families();

    void add(String site, Report report) {
        Labels node = Labels.of("site", site, "node", report.node(), "id", report.id());
        out.counter("requests", "Requests seen", node, report.requests());
        out.counter("refused", "Requests refused for any reason", node, report.refused());
        out.gauge("start_time_seconds", "When the node started", node, report.started() / 1000.0);
        out.gauge("cache_bytes", "Heap that cached responses take", node, report.cacheBytes());
        report.rules().forEach(rule -> add(node.add("rule", rule.name()), rule));
        add(node, report.latency());
        add(node.add("store", report.store().kind()), report.store());
        add(node, report.source());
        addTop(node, report);
    }

    MetricSnapshots snapshots() {
        return out.snapshots();
    }

    private void add(Labels labels, Report.Rule rule) {
        out.counter("rule_matched", "Requests that the rule applied to", labels, rule.matched());
        out.counter("rule_admitted", "Requests admitted under the rule", labels, rule.admitted());
        out.counter("rule_refused", "Requests that the rule refused", labels, rule.refused());
        out.counter("rule_delayed", "Requests that the rule kept waiting", labels, rule.delayed());
        out.counter("rule_shadow_refused", "Requests that it would have refused", labels, rule.shadowRefused());
        out.counter("rule_bans", "Bans that the rule imposed", labels, rule.banned());
        out.gauge("rule_recent_refused_keys", "Different keys refused of late", labels, rule.recentKeys());
        if (rule.cap() > 0) {
            out.gauge("rule_in_flight", "Requests that hold a permit", labels, rule.inFlight());
            out.gauge("rule_queued", "Requests that wait for a permit", labels, rule.queued());
            out.gauge("rule_concurrency_cap", "The cap on requests in flight", labels, rule.cap());
        }
        if (rule.cacheHits() + rule.cacheMisses() + rule.cacheBypasses() > 0) {
            String help = "Requests to a cached route";
            out.counter("cache_requests", help, labels.add("result", "hit"), rule.cacheHits());
            out.counter("cache_requests", help, labels.add("result", "miss"), rule.cacheMisses());
            out.counter("cache_requests", help, labels.add("result", "bypass"), rule.cacheBypasses());
        }
    }

    /** The report's buckets are cumulative, and the library's are not. */
    private void add(Labels labels, Report.Latency latency) {
        ClassicHistogramBuckets.Builder buckets = ClassicHistogramBuckets.builder();
        long below = 0;
        for (Report.Bucket bucket : latency.buckets()) {
            if (Double.isFinite(bucket.seconds())) {
                buckets.bucket(bucket.seconds(), bucket.count() - below);
                below = bucket.count();
            }
        }
        buckets.bucket(Double.POSITIVE_INFINITY, latency.count() - below);
        out.histogram("decision_seconds", "How long decisions took", labels, buckets.build(), latency.sumSeconds());
    }

    private void add(Labels labels, Report.Store store) {
        out.gauge("store_up", "1 if the store answers", labels, store.up() ? 1 : 0);
        out.gauge("store_nodes", "Nodes that share the store", labels, store.nodes());
        out.gauge("store_bytes", "Heap that counters take", labels, store.bytes());
        out.counter("store_calls", "Round trips that carried decisions", labels, store.calls());
        out.counter("store_errors", "Calls that failed", labels, store.errors());
        out.counter("store_fallbacks", "Decisions that on-failure made", labels, store.fallbacks());
        out.counter("store_evictions", "Keys forgotten while in use", labels, store.evictions());
    }

    private void add(Labels labels, Report.Source source) {
        out.gauge(
                "rules_loaded_time_seconds",
                "When the rules in force were loaded",
                labels.add("digest", source.digest()),
                source.loaded() / 1000.0);
        out.gauge(
                "rules_file_ok",
                "0 if the file as it is now can't be used",
                labels,
                source.error().isEmpty() ? 1 : 0);
        out.counter("rules_reloads", "Changes of the file that took effect", labels, source.reloads());
        out.counter("rules_failed_reloads", "Changes that were turned down", labels, source.failedReloads());
    }

    private void addTop(Labels node, Report report) {
        for (Report.Offender key : top(report.offenders())) {
            Labels labels = node.add("rule", key.rule()).add("key", key.key());
            out.gauge("top_key_refused", "Recent refusals of the most refused keys", labels, key.refused());
        }
        for (Report.NearLimit key : top(report.nearLimit())) {
            Labels labels = node.add("rule", key.rule()).add("key", key.key());
            out.gauge(
                    "top_key_remaining_ratio",
                    "The share of its limit that a key near it has left",
                    labels,
                    (double) key.remaining() / key.limit());
        }
        for (Report.RouteCost route : top(report.routes())) {
            Labels labels = node.add("route", route.route()).add("rules", String.join(",", route.rules()));
            out.gauge("top_route_seconds", "Recent server time of the costliest routes", labels, route.seconds());
            out.gauge("top_route_requests", "Recent requests to the costliest routes", labels, route.requests());
        }
    }

    private static <T> List<T> top(List<T> list) {
        return list.subList(0, Math.min(TOP, list.size()));
    }
}
