package dev.weir.jmh.report;

import dev.weir.jmh.contender.Deployment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges and tabulates the trials that count. */
final class Atomicity {
    private static final String RACES = "Overshoot|TwoLimits";

    private final Results results;

    Atomicity(Results results) {
        this.results = results;
    }

    boolean wasTested() {
        return !results.of(RACES, "").isEmpty();
    }

    /** What makes the run fail. A zero means nothing unless the limit was reached, and the same race catches the control. */
    List<String> problems() {
        List<String> problems = new ArrayList<>();
        Results.grouped(results.of(RACES + "|Spans", "limiter=weir.*"), Atomicity::subject)
                .forEach((subject, group) -> {
                    if (sum(group, "overshoot") > 0) {
                        problems.add(subject + " admitted " + sum(group, "overshoot") + " past its limit.");
                    }
                });
        Results.grouped(results.of(RACES, "limiter=weir.*"), Atomicity::subject).forEach((subject, group) -> {
            if (sum(group, "keysExhausted") == 0) {
                problems.add(subject + " never reached its limit, so it had no chance to overshoot.");
            }
        });
        for (String store : Results.grouped(results.of(RACES, ""), result -> result.param("store"))
                .keySet()) {
            if (sum(results.of(RACES, "store=" + store + " limiter=" + Deployment.CONTROL), "overshoot") == 0) {
                problems.add(
                        "The control was not seen to overshoot on " + store + ", so the zeros there prove nothing.");
            }
        }
        return problems;
    }

    List<Sheet> sheets() {
        return List.of(
                races(
                        "Races for a limit",
                        "Overshoot",
                        "Threads on several nodes race for a key's 100 permits, and move to a new key at the first refusal. Allowed counts the keys that were begun, so it includes the last, unfinished ones."),
                races(
                        "Races for two limits at once",
                        "TwoLimits",
                        "Each request needs a permit of its team and one of its member. One member keeps asking past its own limit, which must drain nothing from the team."),
                spans());
    }

    private Sheet races(String title, String benchmark, String note) {
        List<List<String>> rows = new ArrayList<>();
        for (List<Result> group :
                Results.grouped(results.of(benchmark, ""), Atomicity::subject).values()) {
            List<String> row = labels(group.get(0));
            row.add(group.stream()
                    .map(result -> Integer.valueOf(result.param("threads")))
                    .distinct()
                    .sorted()
                    .map(String::valueOf)
                    .collect(Collectors.joining(", ")));
            Stream.of("keysExhausted", "admitted", "allowed", "overshoot", "wronglyRefused")
                    .forEach(counter -> row.add(Loads.number(sum(group, counter))));
            rows.add(row);
        }
        return new Sheet(
                title,
                note,
                List.of(),
                3,
                List.of(
                        "Store",
                        "Limiter",
                        "Threads",
                        "Keys exhausted",
                        "Admitted",
                        "Allowed",
                        "Overshoot",
                        "Wrongly refused"),
                rows);
    }

    private Sheet spans() {
        List<List<String>> rows = new ArrayList<>();
        for (List<Result> group : Results.grouped(results.of("Spans", ""), result -> subject(result) + limit(result))
                .values()) {
            List<String> row = labels(group.get(0));
            row.add(limit(group.get(0)));
            for (String load : List.of("load=edge", "load=steady")) {
                row.add(group.stream()
                        .filter(result -> result.has(load))
                        .map(result -> Loads.number(result.count("mostInSpan")))
                        .findFirst()
                        .orElse(""));
            }
            row.add(Loads.number(group.get(0).count("promisedInSpan")));
            Stream.of("admitted", "allowed", "overshoot", "wronglyRefused")
                    .forEach(counter -> row.add(Loads.number(sum(group, counter))));
            rows.add(row);
        }
        List<Chart> charts = new ArrayList<>();
        Results.grouped(results.of("Spans", "load=edge"), result -> Loads.name(result.param("store")))
                .forEach((store, group) -> {
                    String unit = "most in one window's length, in limits";
                    Chart chart = Chart.of(
                            store + ", bursts at a window's edge",
                            unit,
                            group,
                            result -> Figure.exactly(
                                    result.counter("mostInSpan") / Long.parseLong(result.param("limit"))));
                    charts.add(new Chart(chart.title(), unit, chart.bars(), 1));
                });
        String note =
                "The most admitted in any span of one window, under bursts at a window's edge and under a steady 300 requests a second. Each limiter is held to its own algorithm's promise.";
        return new Sheet(
                "Any span of one window",
                note,
                charts,
                3,
                List.of(
                        "Store",
                        "Limiter",
                        "Limit",
                        "Most, edge",
                        "Most, steady",
                        "Promised",
                        "Admitted",
                        "Allowed",
                        "Overshoot",
                        "Wrongly refused"),
                rows);
    }

    private static List<String> labels(Result result) {
        return new ArrayList<>(List.of(Loads.name(result.param("store")), result.who()));
    }

    private static String limit(Result result) {
        return result.param("limit") + "/" + result.param("millis") + "ms";
    }

    private static String subject(Result result) {
        return result.who() + " on " + result.param("store");
    }

    private static long sum(List<Result> group, String counter) {
        return group.stream().mapToLong(result -> result.count(counter)).sum();
    }
}
