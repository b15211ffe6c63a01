package dev.weir.jmh.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables and charts of speed and size. */
final class SpeedSheets {
    private final Results results;

    SpeedSheets(Results results) {
        this.results = results;
    }

    List<Sheet> all() {
        return List.of(
                decisions(
                        "Speed in memory",
                        "Through each limiter's Java API, with a new key string for each call. Allocation includes that string.",
                        "MemorySpeed",
                        "M/s",
                        1e-6),
                footprint(),
                decisions(
                        "Speed on a shared store",
                        "From one node. Redis counts a script and each command in it; Hazelcast counts operations, with backups.",
                        "ClusterSpeed",
                        "k/s",
                        1e-3),
                requests(
                        "Through the adapters",
                        "A whole request to a trivial servlet, without the socket, with a token bucket for each of 1,000 addresses.",
                        "feature=bucket"),
                requests(
                        "Features",
                        "The same, with one rule that has the feature. A cache hit replaces the servlet.",
                        "feature=(?!bucket).*"),
                times(
                        "Many rules",
                        "The gate's whole verdict, with requests spread evenly over the rules.",
                        "Matching",
                        "Request"),
                times("Replay", "The command line's replay of an access log, for each line.", "Replay", "Line"),
                wrk());
    }

    private Sheet decisions(String title, String note, String benchmark, String unit, double scale) {
        List<Chart> charts = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        Results.grouped(results.of(benchmark, ""), Loads::of).forEach((load, group) -> {
            List<Result> ranked = group.stream()
                    .sorted(Comparator.comparingDouble(result -> -result.score().mean()))
                    .toList();
            Optional<Result> best =
                    ranked.stream().filter(result -> !result.byWeir()).findFirst();
            if (best.isPresent()) {
                charts.add(Chart.of(
                        load,
                        unit + ", more is better",
                        ranked,
                        result -> result.score().times(scale)));
            }
            for (Result result : ranked) {
                String ratio = text(best.filter(peer -> result.byWeir())
                        .map(peer -> result.score().over(peer.score())));
                rows.add(List.of(
                        load,
                        result.who(),
                        result.score().times(scale).toString(),
                        ratio,
                        p99(result),
                        allocation(result),
                        commands(result)));
            }
        });
        return new Sheet(
                title,
                note,
                charts,
                2,
                List.of(
                        "Load",
                        "Limiter",
                        "Decisions, " + unit,
                        "To the best peer",
                        "p99, µs",
                        "Allocated, B",
                        "Commands a decision"),
                rows);
    }

    private Sheet footprint() {
        Map<String, List<Result>> loads = Results.grouped(results.of("Footprint", ""), Loads::of);
        List<Chart> charts = new ArrayList<>();
        loads.forEach((load, group) -> charts.add(Chart.of(
                load, "bytes a key, less is better", group, result -> Figure.exactly(result.counter("bytesPerKey")))));
        List<List<String>> rows = loads.values().stream()
                .flatMap(List::stream)
                .map(result -> List.of(Loads.of(result), result.who(), Figure.text(result.counter("bytesPerKey"))))
                .toList();
        return new Sheet(
                "Heap for each key",
                "All that the limiter keeps after one call for each key, divided by their number.",
                charts,
                2,
                List.of("Load", "Limiter", "Bytes"),
                rows);
    }

    private Sheet requests(String title, String note, String conditions) {
        List<Chart> charts = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        Results.grouped(results.of("RequestSpeed", conditions), Loads::of).forEach((load, group) -> {
            if (group.size() > 1) {
                charts.add(Chart.of(load, "ns a request, less is better", group, Result::score));
            }
            for (Result result : group) {
                rows.add(List.of(
                        load,
                        result.who(),
                        result.score().toString(),
                        text(results.added(result)),
                        perSecond(result),
                        p99(result),
                        allocation(result)));
            }
        });
        return new Sheet(
                title,
                note,
                charts,
                2,
                List.of("Load", "Guard", "Request, ns", "Added, ns", "k/s", "p99, µs", "Allocated, B"),
                rows);
    }

    private Sheet times(String title, String note, String benchmark, String operation) {
        List<List<String>> rows = results.of(benchmark, "").stream()
                .map(result -> List.of(
                        Loads.of(result),
                        result.score().toString(),
                        perSecond(result),
                        p99(result),
                        allocation(result)))
                .toList();
        return new Sheet(
                title, note, List.of(), 1, List.of("Load", operation + ", ns", "k/s", "p99, µs", "Allocated, B"), rows);
    }

    private Sheet wrk() {
        List<Result> all = results.of("Wrk", "");
        List<Chart> charts = new ArrayList<>();
        Results.grouped(all, Loads::of)
                .forEach((load, group) -> charts.add(Chart.of(
                        load,
                        "k/s, more is better",
                        group,
                        result -> result.score().times(1e-3))));
        List<List<String>> rows = all.stream()
                .map(result -> List.of(
                        Loads.of(result),
                        result.who(),
                        result.score().times(1e-3).toString(),
                        text(results.share(result)),
                        p99(result)))
                .toList();
        String note =
                "32 connections from one address, with the default algorithm in memory. The p99 is that of the median round.";
        return new Sheet(
                "Under wrk",
                note,
                charts,
                2,
                List.of("Server", "Guard", "Requests, k/s", "To no guard", "p99, µs"),
                rows);
    }

    private String p99(Result result) {
        return text(results.p99(result).map(nanos -> nanos.times(1e-3)));
    }

    private static String perSecond(Result result) {
        return Figure.text(1e6 / result.score().mean());
    }

    private static String allocation(Result result) {
        Double bytes = result.counters().get("gc.alloc.rate.norm");
        return bytes == null || bytes.isNaN() ? "" : Loads.number(Math.round(bytes));
    }

    private static String commands(Result result) {
        return result.counters().getOrDefault("commands", 0.0) > 0
                ? Figure.text(result.counter("commands") / result.counter("decisions"))
                : "";
    }

    private static String text(Optional<Figure> figure) {
        return figure.map(Figure::toString).orElse("");
    }
}
