package dev.weir.jmh.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one trial has measured.
 *
 * @param params the benchmark's own, and {@code threads}
 * @param p99 whether the samples are 99th percentiles, and not means
 * @param unit as JMH writes it, such as {@code ops/ms} or {@code ns/op}
 * @param counters JMH's secondary results
 */
public record Result(
        String benchmark,
        Map<String, String> params,
        boolean p99,
        String unit,
        List<Double> samples,
        Map<String, Double> counters,
        String command) {

    String param(String name) {
        return params.getOrDefault(name, "");
    }

    /** The limiter or guard under test. */
    String who() {
        return params.getOrDefault("limiter", params.getOrDefault("guard", "weir"));
    }

    boolean byWeir() {
        return who().startsWith("weir");
    }

    /** Takes {@code name=value} pairs with spaces between them, where each value is a regular expression. */
    boolean has(String conditions) {
        return Arrays.stream(conditions.split(" "))
                .filter(condition -> !condition.isEmpty())
                .map(condition -> condition.split("=", 2))
                .allMatch(pair -> param(pair[0]).matches(pair[1]));
    }

    long count(String counter) {
        return Math.round(counter(counter));
    }

    /** A missing counter is an error, so that a renamed one can't pass for a zero. */
    double counter(String name) {
        return Objects.requireNonNull(counters.get(name), () -> command + " has no counter " + name);
    }

    /** Operations a second, or else nanoseconds for one. */
    Figure score() {
        boolean rate = unit.startsWith("ops/");
        double nanos = switch (rate ? unit.substring("ops/".length()) : unit.substring(0, unit.indexOf('/'))) {
            case "ns" -> 1;
            case "us" -> 1e3;
            case "ms" -> 1e6;
            case "s" -> 1e9;
            default -> throw new IllegalArgumentException("unknown unit " + unit);
        };
        return Figure.of(samples).times(rate ? 1e9 / nanos : nanos);
    }
}
