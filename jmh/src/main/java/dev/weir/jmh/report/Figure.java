package dev.weir.jmh.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.util.ListStatistics;

/** A mean, and half the width of its 95% confidence interval. That is NaN for fewer than three samples. */
record Figure(double mean, double error) {
    private static final double CONFIDENCE = 0.95;

    static Figure of(List<Double> samples) {
        ListStatistics statistics = new ListStatistics();
        samples.forEach(statistics::addValue);
        return new Figure(statistics.getMean(), statistics.getMeanErrorAt(CONFIDENCE));
    }

    static Figure exactly(double value) {
        return new Figure(value, Double.NaN);
    }

    Figure times(double factor) {
        return new Figure(mean * factor, error * factor);
    }

    Figure minus(Figure other) {
        return new Figure(mean - other.mean, Math.hypot(error, other.error));
    }

    Figure over(Figure other) {
        double ratio = mean / other.mean;
        return new Figure(ratio, Math.hypot(error, ratio * other.error) / Math.abs(other.mean));
    }

    /** Three significant digits. */
    static String text(double value) {
        return text(value, 3);
    }

    private static String text(double value, int digits) {
        if (!Double.isFinite(value)) {
            return "";
        }
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits));
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    String errorText() {
        return Double.isFinite(error) ? "± " + text(error, 2) : "";
    }

    @Override
    public String toString() {
        return (text(mean) + " " + errorText()).strip();
    }
}
