package dev.weir.cli.text;

import static dev.weir.time.Micros.SECOND;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Numbers, times and other people's text, as they are shown. */
public final class Words {
    private static final long[] UNITS = {86_400 * SECOND, 3600 * SECOND, 60 * SECOND, SECOND, 1000};
    private static final String[] UNIT_NAMES = {"day", "h", "min", "s", "ms"};
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

    private Words() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Takes the noun in the singular. */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Never rounds to none or all. */
    public static String percent(long part, long whole) {
        if (part == 0 || part == whole) {
            return part == 0 ? "0%" : "100%";
        }
        double percent = Math.min(99.9, 100.0 * part / whole);
        return percent < 0.1 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", percent);
    }

    /** Exact, in the spelling of a rules file. */
    public static String duration(long micros) {
        int unit = 0;
        while (unit < UNITS.length - 1 && (micros == 0 || micros % UNITS[unit] != 0)) {
            unit++;
        }
        long amount = micros / UNITS[unit];
        return amount + UNIT_NAMES[unit] + (unit == 0 && amount > 1 ? "s" : "");
    }

    /** To three digits. */
    public static String roughly(long micros) {
        int unit = 0;
        while (unit < UNITS.length - 1 && micros < 2 * UNITS[unit]) {
            unit++;
        }
        BigDecimal amount = BigDecimal.valueOf(micros).divide(BigDecimal.valueOf(UNITS[unit]), new MathContext(3));
        return amount.stripTrailingZeros().toPlainString() + " " + (unit == 0 ? "days" : UNIT_NAMES[unit]);
    }

    /** ISO 8601, to the second. */
    public static String time(long micros, ZoneId zone) {
        return TIME.format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(zone));
    }

    /** Joins as "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    public static String shortened(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most - 3) + "...";
    }

    /** Spells out whatever could steer a terminal, break a line or turn the text round. */
    public static String safe(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (Character.getType(c)) {
                case Character.CONTROL,
                        Character.FORMAT,
                        Character.SURROGATE,
                        Character.LINE_SEPARATOR,
                        Character.PARAGRAPH_SEPARATOR ->
                    safe.append(c < 0x100 ? "\\x%02x".formatted(c) : "\\u{%x}".formatted(c));
                default -> safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }
}
