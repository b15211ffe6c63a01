package dev.weir.jmh.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All that one run has measured, in its order. */
public record Results(List<Result> all) {

    /** Those of a benchmark that {@link Result#has} the conditions, without the percentiles. */
    List<Result> of(String benchmark, String conditions) {
        return all.stream()
                .filter(result -> result.benchmark().matches(benchmark) && !result.p99() && result.has(conditions))
                .toList();
    }

    Optional<Result> first(String benchmark, String conditions) {
        return of(benchmark, conditions).stream().findFirst();
    }

    Optional<Result> fastest(String benchmark, String conditions) {
        return of(benchmark, conditions).stream()
                .max(Comparator.comparingDouble(result -> result.score().mean()));
    }

    Optional<Figure> p99(Result mean) {
        return all.stream()
                .filter(result -> result.p99()
                        && result.benchmark().equals(mean.benchmark())
                        && result.params().equals(mean.params()))
                .findFirst()
                .map(Result::score);
    }

    /** The time that a guard adds to the same request on the same server. */
    Optional<Figure> added(Result request) {
        String feature = request.param("feature").replaceAll("concurrency|cache", "window");
        return first("RequestSpeed", "guard=none server=" + request.param("server") + " feature=" + feature)
                .filter(bare -> !bare.equals(request))
                .map(bare -> request.score().minus(bare.score()));
    }

    /** A guard's share of the bare server's throughput. Each round is set against its own, so drift cancels out. */
    Optional<Figure> share(Result wrk) {
        return first("Wrk", "guard=none server=" + wrk.param("server"))
                .filter(bare -> !bare.equals(wrk))
                .map(bare -> Figure.of(IntStream.range(0, wrk.samples().size())
                        .mapToObj(round ->
                                wrk.samples().get(round) / bare.samples().get(round))
                        .toList()));
    }

    static Map<String, List<Result>> grouped(List<Result> results, Function<Result, String> by) {
        return results.stream().collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()));
    }
}
