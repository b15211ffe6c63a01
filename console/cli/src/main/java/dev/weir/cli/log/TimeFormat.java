package dev.weir.cli.log;

import static dev.weir.time.Micros.SECOND;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times of one log. It remembers the last, so one thread at a time may use it. */
final class TimeFormat {
    /** Starts the format of a time that was taken when the request ended. */
    static final String END = "end:";

    private static final long LATEST = 7_000_000_000L * SECOND;
    private static final Pattern STRFTIME_PIECE = Pattern.compile("%.|[^%]+");
    private static final Map<String, String> STRFTIME = Map.ofEntries(
            Map.entry("%Y", "yyyy"),
            Map.entry("%y", "yy"),
            Map.entry("%m", "MM"),
            Map.entry("%b", "MMM"),
            Map.entry("%d", "dd"),
            Map.entry("%e", "ppd"),
            Map.entry("%a", "EEE"),
            Map.entry("%H", "HH"),
            Map.entry("%M", "mm"),
            Map.entry("%S", "ss"),
            Map.entry("%F", "yyyy-MM-dd"),
            Map.entry("%T", "HH:mm:ss"),
            Map.entry("%z", "Z"),
            Map.entry("%Z", "z"));

    /** Where the minutes start in {@code 25/Oct/2015:04:11:25 +0100}, and how long that is. */
    private static final int COMMON_MINUTES = 15;

    private static final int COMMON_LENGTH = 26;

    private final boolean atEnd;
    private final boolean common;
    private boolean precise;
    private final long unit;
    private final @Nullable DateTimeFormatter formatter;
    private String last = "";
    private long lastMicros;
    private long micros;

    /** @param zone for a format that logs none */
    TimeFormat(String format, ZoneId zone) {
        atEnd = format.equals("end") || format.startsWith(END);
        // Jetty takes a zone and a language after the format.
        String[] parts = format.replaceFirst("^(begin|end)(:|$)", "").split("\\|", -1);
        common = parts[0].isEmpty();
        unit = Map.of("sec", SECOND, "msec", 1000L, "usec", 1L).getOrDefault(parts[0], 0L);
        try {
            formatter = unit > 0
                    ? null
                    : formatter(parts[0])
                            .withZone(parts.length > 1 && !parts[1].isEmpty() ? ZoneId.of(parts[1]) : zone);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new IllegalArgumentException("can't use the time format '" + format + "': " + e.getMessage(), e);
        }
    }

    private static DateTimeFormatter formatter(String format) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        if (format.isEmpty()) {
            // Jetty writes "Sept" where the server's language is British English.
            builder.appendPattern("d/MMM['t']/yyyy:HH:mm:ss")
                    .optionalStart()
                    .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                    .optionalEnd()
                    .appendPattern(" xx");
        } else if (format.equals("iso8601")) {
            builder.append(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
        } else if (format.contains("%")) {
            STRFTIME_PIECE.matcher(format).results().forEach(piece -> strftime(piece.group(), builder));
        } else {
            builder.appendPattern(format);
        }
        return builder.toFormatter(Locale.US);
    }

    private static void strftime(String piece, DateTimeFormatterBuilder builder) {
        String pattern = STRFTIME.get(piece);
        if (pattern != null) {
            builder.appendPattern(pattern);
        } else if (piece.startsWith("%")) {
            throw new IllegalArgumentException(piece + " is not supported");
        } else {
            builder.appendLiteral(piece);
        }
    }

    boolean isCommon() {
        return common;
    }

    boolean isTakenAtEnd() {
        return atEnd;
    }

    /** Whether the time that was last read is finer than a second. */
    boolean isPrecise() {
        return precise;
    }

    /** The time that was last read, since the epoch. */
    long micros() {
        return micros;
    }

    /** Reads a time, with or without brackets round it, and returns where it ends. */
    int read(String line, int from) throws Unreadable {
        int start = line.startsWith("[", from) ? from + 1 : from;
        int end = formatter == null ? readNumber(line, start) : readDate(formatter, line, start);
        if (micros <= 0 || micros > LATEST || (start > from && !line.startsWith("]", end))) {
            throw new Unreadable("no valid time");
        }
        precise = formatter == null ? unit < SECOND || line.lastIndexOf('.', end - 1) >= start : micros % SECOND != 0;
        return end + start - from;
    }

    private int readNumber(String line, int start) {
        int end = start;
        while (end < line.length() && (Character.isDigit(line.charAt(end)) || line.charAt(end) == '.')) {
            end++;
        }
        micros = Decimals.scaled(line, start, end, unit);
        return end;
    }

    /** A formatter takes longer than all the rest of a line, so in the common format it runs once an hour. */
    private int readDate(DateTimeFormatter date, String line, int start) throws Unreadable {
        if (common && isInLastHour(line, start)) {
            long seconds = secondOfHour(line, start);
            micros = seconds < 0 ? 0 : lastMicros + (seconds - secondOfHour(last, 0)) * SECOND;
        } else if (!last.isEmpty() && line.startsWith(last, start) && endsAt(line, start + last.length())) {
            micros = lastMicros;
        } else {
            ParsePosition position = new ParsePosition(start);
            try {
                micros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.from(date.parse(line, position)));
            } catch (DateTimeException | ArithmeticException | IndexOutOfBoundsException e) {
                throw new Unreadable("no valid time");
            }
            last = line.substring(start, position.getIndex());
            lastMicros = micros;
        }
        return start + last.length();
    }

    /** Whether no fraction or offset goes on here. */
    private static boolean endsAt(String line, int at) {
        return at == line.length() || " \t]\"|".indexOf(line.charAt(at)) >= 0;
    }

    private boolean isInLastHour(String line, int start) {
        int zone = COMMON_MINUTES + 5;
        return last.length() == COMMON_LENGTH
                && last.charAt(zone) == ' '
                && line.regionMatches(start, last, 0, COMMON_MINUTES)
                && line.regionMatches(start + zone, last, zone, COMMON_LENGTH - zone);
    }

    private static long secondOfHour(String text, int start) {
        int at = start + COMMON_MINUTES;
        long minutes = Decimals.scaled(text, at, at + 2, 1);
        long seconds = Decimals.scaled(text, at + 3, at + 5, 1);
        boolean valid =
                text.charAt(at + 2) == ':' && Math.min(minutes, seconds) >= 0 && Math.max(minutes, seconds) < 60;
        return valid ? minutes * 60 + seconds : -1;
    }
}
