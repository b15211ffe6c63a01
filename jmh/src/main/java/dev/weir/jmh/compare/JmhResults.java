package dev.weir.jmh.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.jmh.report.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads JMH's JSON for one trial. */
final class JmhResults {
    private static final String ALLOCATION = "gc.alloc.rate.norm";

    private JmhResults() {}

    static Result read(Path file, String command) throws IOException {
        JsonNode run = new ObjectMapper().readTree(file.toFile()).required(0);
        Map<String, String> params =
                new TreeMap<>(Map.of("threads", run.required("threads").asText()));
        run.path("params")
                .properties()
                .forEach(param -> params.put(param.getKey(), param.getValue().asText()));
        Map<String, Double> counters = new TreeMap<>();
        run.path("secondaryMetrics")
                .properties()
                .forEach(metric -> counters.put(
                        metric.getKey(), metric.getValue().path("score").asDouble()));
        // The last iteration's allocation includes the tear-down, which would skew a mean.
        counters.computeIfPresent(
                ALLOCATION,
                (name, mean) -> median(run.path("secondaryMetrics").path(name).path("rawData")));
        JsonNode primary = run.required("primaryMetric");
        boolean sampled = run.required("mode").asText().equals("sample");
        String benchmark = run.required("benchmark").asText().replaceAll(".*\\.(\\w+)\\.\\w+", "$1");
        List<Double> samples = sampled
                ? List.of(primary.required("scorePercentiles").required("99.0").asDouble())
                : samples(primary.required("rawData"));
        return new Result(
                benchmark, params, sampled, primary.required("scoreUnit").asText(), samples, counters, command);
    }

    private static double median(JsonNode forks) {
        double[] sorted = forks.valueStream()
                .flatMap(JsonNode::valueStream)
                .mapToDouble(JsonNode::asDouble)
                .sorted()
                .toArray();
        return sorted[(sorted.length - 1) / 2];
    }

    /** A fork's iterations share its compiled code, so they understate the error. Enough forks count as one sample each. */
    private static List<Double> samples(JsonNode forks) {
        if (forks.size() >= 3) {
            return forks.valueStream()
                    .map(fork -> fork.valueStream().collect(Collectors.averagingDouble(JsonNode::asDouble)))
                    .toList();
        }
        return forks.valueStream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asDouble)
                .toList();
    }
}
