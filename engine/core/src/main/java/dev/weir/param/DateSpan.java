package dev.weir.param;

import dev.weir.body.Fields;
import dev.weir.setting.Amounts;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAmount;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The date in {@code end} is on or after the one in {@code start}, by at most {@code span}. */
record DateSpan(String start, String end, TemporalAmount span, String spanText) implements Bound {
    /** An unescaped plus sign in a query arrives as a space. */
    private static final Pattern DATE = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[-+ ]\\d\\d(?::?\\d\\d)?)?)?");

    static DateSpan read(String name, Block block) {
        Setting after = block.get("after")
                .orElseThrow(() -> block.error("'max-span' needs 'after', the parameter that holds the first date"));
        Setting most = block.get("max-span")
                .orElseThrow(() -> block.error("'after' needs 'max-span', such as 'max-span: 31days'"));
        if (after.text().equalsIgnoreCase(name)) {
            throw after.error("name the other parameter, the one that holds the first date");
        }
        TemporalAmount span = most.as(Amounts::span);
        if (span.equals(Duration.ZERO) || span.equals(Period.ZERO)) {
            throw most.error("expected a span longer than zero, such as 31days");
        }
        return new DateSpan(after.text(), name, span, most.text());
    }

    @Override
    public void check(Fields fields) {
        List<OffsetDateTime> starts = dates(fields, start);
        List<OffsetDateTime> ends = dates(fields, end);
        if (starts.isEmpty() && ends.isEmpty()) {
            return;
        }
        // An open end is the widest span of all, and the application may read just the empty one of two values.
        if (starts.size() < Math.max(1, fields.all(start).size())) {
            throw Bound.violation(start, "be given together with '" + end + "'");
        }
        if (ends.size() < Math.max(1, fields.all(end).size())) {
            throw Bound.violation(end, "be given together with '" + start + "'");
        }
        if (Collections.min(ends).isBefore(Collections.max(starts))) {
            throw Bound.violation(end, "not be before '" + start + "'");
        }
        if (Collections.max(ends).isAfter(Collections.min(starts).plus(span))) {
            throw Bound.violation(end, "be at most " + spanText + " after '" + start + "'");
        }
    }

    private static List<OffsetDateTime> dates(Fields fields, String name) {
        try {
            return Bound.given(fields, name).stream().map(DateSpan::date).toList();
        } catch (DateTimeException e) {
            throw Bound.violation(name, "be a date such as 2030-01-31 or 2030-01-31T12:00:00Z");
        }
    }

    private static OffsetDateTime date(String text) {
        Matcher date = DATE.matcher(text);
        if (!date.matches()) {
            throw new DateTimeException("not ISO 8601");
        }
        return OffsetDateTime.of(
                LocalDate.parse(date.group(1)),
                date.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(date.group(2)),
                date.group(3) == null
                        ? ZoneOffset.UTC
                        : ZoneOffset.of(date.group(3).replace(' ', '+')));
    }
}
