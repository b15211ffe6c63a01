package dev.weir.cli.log;

import static dev.weir.time.Micros.SECOND;

import dev.weir.address.Address;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the lines of one log. One thread at a time may use it. */
final class LogFormat {
    /** A server behind a proxy often logs one of these in place of its peer. */
    private static final List<String> ADDRESS_HEADERS =
            List.of("X-Forwarded-For", "X-Real-IP", "CF-Connecting-IP", "True-Client-IP");

    private static final long LONGEST_REQUEST = 30 * 86_400 * SECOND;

    private final String name;
    private final Splitter splitter;
    private final Map<Field, Integer> byField = new EnumMap<>(Field.class);
    private final Map<Column, Integer> byColumn = new HashMap<>();
    private final double durationUnit;
    private final boolean hasQuery;

    /** @throws IllegalArgumentException if the pattern can't be used */
    LogFormat(String name, String pattern, ZoneId zone) {
        Directives directives = Directives.parse(pattern);
        List<Column> columns = directives.columns();
        this.name = name;
        splitter = new Splitter(directives, zone);
        for (int i = columns.size() - 1; i >= 0; i--) {
            byField.put(columns.get(i).field(), i);
            byColumn.put(columns.get(i), i);
        }
        standIn(Field.ADDRESS, ADDRESS_HEADERS.stream());
        standIn(Field.HOST, Stream.of("Host"));
        require(has(Field.ADDRESS), "the client's address (%h, $remote_addr)");
        require(has(Field.TIME), "the time (%t, $time_local)");
        require(
                has(Field.REQUEST_LINE) || (has(Field.METHOD) && (has(Field.TARGET) || has(Field.PATH))),
                "the request (%r, $request)");
        durationUnit = has(Field.DURATION)
                ? Double.parseDouble(columns.get(index(Field.DURATION)).name())
                : 0;
        hasQuery = Stream.of(Field.REQUEST_LINE, Field.TARGET, Field.QUERY).anyMatch(field -> index(field) >= 0)
                || !columns.get(index(Field.PATH)).name().isEmpty();
    }

    private void standIn(Field field, Stream<String> headers) {
        headers.map(header -> index(new Column(Field.HEADER, header)))
                .filter(index -> index >= 0 && !has(field))
                .findFirst()
                .ifPresent(index -> byField.put(field, index));
    }

    private static void require(boolean present, String what) {
        if (!present) {
            throw new IllegalArgumentException("the pattern lacks " + what);
        }
    }

    String name() {
        return name;
    }

    int index(Field field) {
        Integer index = byField.get(field);
        return index == null ? -1 : index;
    }

    int index(Column column) {
        return byColumn.getOrDefault(column, -1);
    }

    private boolean has(Field field) {
        return index(field) >= 0;
    }

    boolean tells(Column column) {
        if (column.field() == Field.QUERY) {
            return hasQuery;
        }
        return column.name().isEmpty() ? has(column.field()) : index(column) >= 0;
    }

    Entry read(String line) throws Unreadable {
        int[] bounds = splitter.split(line);
        String address = address(line, bounds);
        long duration = duration(line, bounds);
        return new Entry(this, line, bounds, address, start(line, bounds, duration), duration, status(line, bounds));
    }

    /** Of a list, the last: the one that the nearest proxy added. */
    private String address(String line, int[] bounds) throws Unreadable {
        int end = bounds[2 * index(Field.ADDRESS) + 1];
        int start = Math.max(bounds[2 * index(Field.ADDRESS)], line.lastIndexOf(',', end - 1) + 1);
        String address = line.substring(start, end).strip();
        if (Address.parse(address) == null) {
            throw new Unreadable("the client is no IP address");
        }
        return address;
    }

    private long number(String line, int[] bounds, Field field, long unit) {
        return Decimals.scaled(line, bounds[2 * index(field)], bounds[2 * index(field) + 1], unit);
    }

    private int status(String line, int[] bounds) throws Unreadable {
        long status = has(Field.STATUS) ? number(line, bounds, Field.STATUS, 1) : 200;
        if (status < 0 || status > 999) {
            throw new Unreadable("no valid status");
        }
        return (int) status;
    }

    private long duration(String line, int[] bounds) throws Unreadable {
        if (!has(Field.DURATION) || line.startsWith("-", bounds[2 * index(Field.DURATION)])) {
            return 0;
        }
        long scaled = number(line, bounds, Field.DURATION, (long) Math.max(1, durationUnit));
        long micros = (long) (scaled * Math.min(1, durationUnit));
        if (scaled < 0 || micros > LONGEST_REQUEST) {
            throw new Unreadable("no valid duration");
        }
        return micros;
    }

    private long start(String line, int[] bounds, long duration) {
        TimeFormat time = splitter.time(index(Field.TIME));
        long micros = time.micros();
        if (has(Field.FRACTION)) {
            int at = 2 * index(Field.FRACTION);
            String fraction = "0." + line.substring(bounds[at], bounds[at + 1]);
            micros += Math.max(0, Decimals.scaled(fraction, 0, fraction.length(), SECOND));
        }
        if (!time.isTakenAtEnd()) {
            return micros;
        }
        // A time in whole seconds gains no precision from a precise duration.
        boolean precise = has(Field.FRACTION) || time.isPrecise();
        return micros - (precise ? duration : (duration + SECOND / 2) / SECOND * SECOND);
    }
}
