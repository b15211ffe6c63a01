package dev.weir.jmh.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.jmh.contender.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private final List<Result> results = new ArrayList<>();

    @Test
    void setsWeirAgainstTheFastestPeerUnderTheSameLoad() {
        redis("weir-token-bucket", "1", 290, 300, 310);
        redis("bucket4j-batching", "1", 200, 200, 200);
        redis("rratelimiter", "1", 30, 30, 30);
        redis("weir-sliding-window", "1", 900, 900, 900);
        redis("weir-token-bucket", "10000", 1000, 1000, 1000);
        redis("bucket4j", "10000", 400, 400, 400);

        Target hot = target("Redis, 64 threads, admitted, one hot key");
        assertThat(hot.outcome().peerName()).isEqualTo("bucket4j-batching");
        assertThat(hot.outcome().ratio().mean()).isCloseTo(1.5, within(1e-9));
        // Student's t for two degrees of freedom is 4.303.
        assertThat(hot.outcome().ratio().error()).isCloseTo(4.303 * 10 / Math.sqrt(3) / 200, within(1e-4));
        assertThat(hot.verdict()).isEqualTo("missed");
        assertThat(target("Redis, 64 threads, admitted, 10k keys").verdict()).isEqualTo("met");
        assertThat(target("Redis, a flood of refusals").verdict()).isEqualTo("not run");
    }

    @Test
    void saysWhenTheErrorReachesTheGoal() {
        redis("weir-token-bucket", "1", 380, 420, 460);
        redis("bucket4j", "1", 200, 200, 200);

        assertThat(target("Redis, 64 threads, admitted, one hot key").verdict()).isEqualTo("met, within the error");
    }

    @Test
    void comparesTheTimeThatFiltersAdd() {
        request("none", 3000);
        request("weir-filter", 3200);
        request("bucket4j-filter", 3500);

        assertThat(target("A whole request through the filter")
                        .outcome()
                        .ratio()
                        .mean())
                .isCloseTo(2.5, within(1e-9));
    }

    @Test
    void aFilterThatSeemsToTakeNoTimeMeetsNothing() {
        request("none", 3000);
        request("weir-filter", 2990);
        request("bucket4j-filter", 2900);

        assertThat(target("A whole request through the filter").met()).isFalse();
        assertThat(target("A whole request through the filter").verdict()).isEqualTo("lost in the noise");
    }

    @Test
    void pairsTheRoundsOfWrk() {
        add("Wrk", "server=jetty guard=none", "ops/s", Map.of(), 100, 200, 400);
        add("Wrk", "server=jetty guard=weir-handler", "ops/s", Map.of(), 90, 180, 360);

        Target jetty = target("Jetty under wrk, with the handler");
        assertThat(jetty.outcome().ratio().mean()).isCloseTo(0.9, within(1e-9));
        assertThat(jetty.verdict()).isEqualTo("missed");
    }

    @Test
    void failsOnOvershootAndOnAnyZeroThatProvesNothing() {
        race("memory", "weir-token-bucket", 0, 9);
        race("memory", "bucket4j-map", 4, 9);
        race("memory", Deployment.CONTROL, 3, 9);
        assertThat(report().problems()).isEmpty();

        race("redis", "weir-sliding-log", 1, 9);
        race("redis", "weir-fixed-window", 0, 0);
        race("redis", Deployment.CONTROL, 0, 9);
        add("Spans", "store=memory limiter=weir-leaky-bucket", "s/op", Map.of("overshoot", 2.0), 1);
        assertThat(report().problems())
                .containsExactly(
                        "weir-sliding-log on redis admitted 1 past its limit.",
                        "weir-leaky-bucket on memory admitted 2 past its limit.",
                        "weir-fixed-window on redis never reached its limit, so it had no chance to overshoot.",
                        "The control was not seen to overshoot on redis, so the zeros there prove nothing.");
    }

    @Test
    void writesTheSameFiguresInEachForm(@TempDir Path folder) throws IOException {
        redis("weir-token-bucket", "1", 1234, 1234, 1234);
        redis("bucket4j", "1", 200, 200, 200);

        new Report(Map.of("JVM", "a | b"), new Results(results), List.of("<script>"), false).write(folder);

        assertThat(Files.readString(folder.resolve("tables.md")))
                .contains("| 2x the best peer | met | bucket4j | 1,230 k/s | 200 k/s | 6.17 |", "a \\| b");
        assertThat(Files.readString(folder.resolve(Report.HTML)))
                .contains(">6.17<", "width:16.2%", "&lt;script&gt;", "This run has failed.")
                .doesNotContain("<script", "http:", "https:", "src=");
        JsonNode json =
                new ObjectMapper().readTree(folder.resolve("results.json").toFile());
        assertThat(json.at("/results/0/samples/0").asDouble()).isEqualTo(1234);
        assertThat(json.get("targets").findValuesAsText("verdict")).containsOnlyOnce("met");
    }

    private Report report() {
        return new Report(Map.of(), new Results(results), List.of(), false);
    }

    private Target target(String work) {
        return Targets.judge(new Results(results)).stream()
                .filter(target -> target.work().equals(work))
                .findFirst()
                .orElseThrow();
    }

    private void redis(String limiter, String keys, double... samples) {
        add(
                "ClusterSpeed",
                "store=redis outcome=admitted threads=64 keys=" + keys + " limiter=" + limiter,
                "ops/ms",
                Map.of(),
                samples);
    }

    private void request(String guard, double nanos) {
        add("RequestSpeed", "server=tomcat feature=bucket guard=" + guard, "ns/op", Map.of(), nanos, nanos, nanos);
    }

    private void race(String store, String limiter, double overshoot, double exhausted) {
        add(
                "Overshoot",
                "store=" + store + " limiter=" + limiter,
                "ops/ms",
                Map.of("overshoot", overshoot, "keysExhausted", exhausted),
                1);
    }

    private void add(String benchmark, String params, String unit, Map<String, Double> counters, double... samples) {
        Map<String, String> named = Arrays.stream(params.split(" "))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        results.add(new Result(
                benchmark, named, false, unit, DoubleStream.of(samples).boxed().toList(), counters, ""));
    }
}
