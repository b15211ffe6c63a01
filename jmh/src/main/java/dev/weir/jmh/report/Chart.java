package dev.weir.jmh.report;

import java.util.List;
import java.util.function.Function;

/**
 * Bars from zero, on one scale.
 *
 * @param mark where to draw a line across them, or NaN
 */
record Chart(String title, String unit, List<Bar> bars, double mark) {

    record Bar(String label, Figure figure, boolean weir) {}

    static Chart of(String title, String unit, List<Result> results, Function<Result, Figure> figure) {
        return new Chart(
                title,
                unit,
                results.stream()
                        .map(result -> new Bar(result.who(), figure.apply(result), result.byWeir()))
                        .toList(),
                Double.NaN);
    }
}
