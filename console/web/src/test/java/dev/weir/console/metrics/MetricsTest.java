package dev.weir.console.metrics;

import static dev.weir.console.site.Reports.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.console.site.Reports;
import dev.weir.report.Report.Bucket;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsTest {

    @Test
    void eachNodeHasSeriesOfItsOwn() throws IOException {
        assertThat(scrape(node("a").rule("r", 10, 3, 1), node("b").rule("r", 5, 0, 0)))
                .contains(
                        "weir_rule_refused_total{id=\"a\",node=\"1@a\",rule=\"r\",site=\"shop\"} 3.0",
                        "weir_rule_admitted_total{id=\"b\",node=\"1@b\",rule=\"r\",site=\"shop\"} 5.0")
                .containsOnlyOnce("# TYPE weir_rule_refused_total counter");
    }

    @Test
    void theHistogramKeepsTheReportsCumulativeCounts() throws IOException {
        List<String> lines = scrape(node("a").latency(10, 1.5, new Bucket(0.001, 4), new Bucket(0.01, 9)));

        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_decision_seconds"))
                .map(line -> line.replaceAll("weir_decision_seconds_|id=.*shop\",?", ""))
                .containsExactly(
                        "bucket{le=\"0.001\"} 4",
                        "bucket{le=\"0.01\"} 9",
                        "bucket{le=\"+Inf\"} 10",
                        "count{} 10",
                        "sum{} 1.5");
    }

    @Test
    void aClientsTextCannotForgeASeries() throws IOException {
        List<String> lines = scrape(node("a").route("GET /a\"} 1\nweir_forged{a=\"\\", 2));

        assertThat(lines)
                .noneMatch(line -> line.startsWith("weir_forged"))
                .anyMatch(line -> line.contains("route=\"GET /a\\\"} 1\\nweir_forged{a=\\\"\\\\\","));
    }

    @Test
    void clientsAddAtMostTenSeriesToAMetricAndRepeatNone() throws IOException {
        Reports node = node("a").route("GET /a", 2).route("GET /a", 1);
        for (int i = 0; i < 50; i++) {
            node.offender("r", "ip=192.0.2." + i, "", 100 - i);
        }

        List<String> lines = scrape(node);

        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_top_key_refused"))
                .hasSize(10);
        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_top_route_seconds"))
                .hasSize(1);
    }

    private static List<String> scrape(Reports... nodes) throws IOException {
        Metrics metrics = new Metrics();
        for (Reports node : nodes) {
            metrics.add("shop", node.report());
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, metrics.snapshots());
        return out.toString(UTF_8).lines().toList();
    }
}
