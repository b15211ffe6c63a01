package dev.weir.setting;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.TemporalAmount;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads counts, spans of time and sizes as people write them. Throws {@link IllegalArgumentException}. */
public final class Amounts {
    private static final Pattern COUNT = Pattern.compile("\\d{1,15}|[1-9]\\d{0,2}([,_'\\h])\\d{3}(\\1\\d{3}){0,3}");

    /** At most two decimals, because 1.000 is a thousand to many. */
    private static final Pattern MEASURE = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,2})?)?\\h*([a-z]+)");

    private Amounts() {}

    /** A whole number, such as {@code 2000}, {@code 2,000} or {@code 2_000}. */
    public static long count(String text) {
        if (!COUNT.matcher(text).matches()) {
            throw new IllegalArgumentException("expected a whole number, not '" + text + "'");
        }
        return Long.parseLong(text.replaceAll("\\D", ""));
    }

    /** A {@link Duration} such as {@code 10s} or {@code minute}, or a {@link Period} for months and years. */
    public static TemporalAmount span(String text) {
        Matcher measure = measure(text, "a time such as 500ms, 10s, 5min, 1h or 1day");
        BigDecimal amount = amount(measure);
        try {
            return switch (measure.group(2)) {
                case "ms", "msec", "millis", "millisecond", "milliseconds" -> millis(amount, 1);
                case "s", "sec", "secs", "second", "seconds" -> millis(amount, 1000);
                case "m", "min", "mins", "minute", "minutes" -> millis(amount, 60_000);
                case "h", "hr", "hrs", "hour", "hours" -> millis(amount, 3_600_000);
                case "d", "day", "days" -> millis(amount, 86_400_000);
                case "w", "wk", "week", "weeks" -> millis(amount, 7 * 86_400_000);
                case "mo", "month", "months" -> Period.ofMonths(amount.shortValueExact());
                case "y", "yr", "year", "years" -> Period.ofYears(amount.shortValueExact());
                default ->
                    throw new IllegalArgumentException("unknown unit of time '" + measure.group(2)
                            + "'; use ms, s, min, h, day, week, month or year");
            };
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' is too long, or needs a smaller unit", e);
        }
    }

    public static Duration duration(String text) {
        if (span(text) instanceof Duration duration) {
            return duration;
        }
        throw new IllegalArgumentException("give '" + text + "' in days");
    }

    static long bytes(String text) {
        Matcher measure = measure(text, "a size such as 512KB, 64MB or 1GB");
        int shift = switch (measure.group(2)) {
            case "b", "bytes" -> 0;
            case "k", "kb", "kib" -> 10;
            case "m", "mb", "mib" -> 20;
            case "g", "gb", "gib" -> 30;
            default ->
                throw new IllegalArgumentException("unknown unit of size '" + measure.group(2) + "'; use KB, MB or GB");
        };
        return (long) (amount(measure).doubleValue() * (1L << shift));
    }

    private static Matcher measure(String text, String expected) {
        Matcher measure = MEASURE.matcher(text.toLowerCase(Locale.ROOT));
        if (!measure.matches()) {
            throw new IllegalArgumentException("expected " + expected + ", not '" + text + "'");
        }
        return measure;
    }

    private static BigDecimal amount(Matcher measure) {
        return measure.group(1) == null ? BigDecimal.ONE : new BigDecimal(measure.group(1));
    }

    private static Duration millis(BigDecimal amount, long unit) {
        return Duration.ofMillis(amount.multiply(BigDecimal.valueOf(unit)).longValueExact());
    }
}
