package dev.weir.algorithm;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.concurrent.TimeUnit;

/**
 * The span of time that a limit refers to.
 *
 * @param micros its length, with 30 days to a month and 365 to a year
 * @param months how many calendar months it spans when aligned to the clock, or 0 if it isn't counted in months
 * @param zone where aligned days and months begin
 */
public record Window(long micros, int months, ZoneId zone) {
    static final long SECOND = 1_000_000;
    static final long DAY = 86_400 * SECOND;
    static final long YEAR = 365 * DAY;

    public Window {
        if (micros < 1000 || micros > 10 * YEAR || micros % 1000 != 0) {
            throw new IllegalArgumentException("a window is a whole number of milliseconds, from 1ms to 10 years");
        }
    }

    /** A window of a {@link Duration}, or of a {@link Period} of months. */
    public static Window of(TemporalAmount length, ZoneId zone) {
        if (length instanceof Period period) {
            int months = Math.toIntExact(period.toTotalMonths());
            long days = months % 12 == 0 ? months / 12 * 365L : months * 30L;
            return new Window(TimeUnit.DAYS.toMicros(days), months, zone);
        }
        return new Window(TimeUnit.MICROSECONDS.convert(Duration.from(length)), 0, zone);
    }

    public static Window of(Duration length) {
        return of(length, ZoneOffset.UTC);
    }

    /** Whether aligned windows follow the calendar, and so differ in length. */
    public boolean followsCalendar() {
        return micros % DAY == 0;
    }

    /** The first instant after the clock-aligned window that holds {@code now}. */
    public long end(long now) {
        if (!followsCalendar()) {
            return next(now, micros);
        }
        LocalDate today = LocalDate.ofInstant(Instant.ofEpochSecond(Math.floorDiv(now, SECOND)), zone);
        return nextFirstDay(today).atStartOfDay(zone).toEpochSecond() * SECOND;
    }

    private LocalDate nextFirstDay(LocalDate today) {
        if (months > 0) {
            long month = today.getYear() * 12L + today.getMonthValue() - 1;
            return LocalDate.of(0, 1, 1).plusMonths(next(month, months));
        }
        // Day 0 was a Thursday, and weeks begin on Monday.
        return LocalDate.ofEpochDay(next(today.toEpochDay() + 3, micros / DAY) - 3);
    }

    private static long next(long value, long step) {
        return value - Math.floorMod(value, step) + step;
    }

    /** As a rules file would have it, such as {@code 5min}. */
    public String inWords() {
        long seconds = micros / SECOND;
        if (months > 0 || micros % (60 * SECOND) != 0) {
            return toString();
        }
        if (micros % DAY == 0) {
            return micros / DAY + "d";
        }
        return seconds % 3600 == 0 ? seconds / 3600 + "h" : seconds / 60 + "min";
    }

    /** The name in stores, the same however the window was spelled. */
    @Override
    public String toString() {
        if (months > 0) {
            return months + "mo";
        }
        return micros % SECOND == 0 ? micros / SECOND + "s" : micros / 1000 + "ms";
    }
}
