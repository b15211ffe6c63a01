package dev.weir.cli.log;

import java.time.ZoneId;

/** Finds where each value of a line starts and ends, in one pass. */
final class Splitter {
    private static final String MISFIT = "doesn't fit the format";

    private final Field[] fields;
    private final String[] literals;
    private final TimeFormat[] times;

    Splitter(Directives directives, ZoneId zone) {
        fields = directives.columns().stream().map(Column::field).toArray(Field[]::new);
        literals = directives.literals().toArray(String[]::new);
        times = new TimeFormat[fields.length];
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] == Field.TIME) {
                times[i] = new TimeFormat(directives.columns().get(i).name(), zone);
            }
        }
    }

    /** What read this column of the last line. */
    TimeFormat time(int column) {
        return times[column];
    }

    /** Returns a start and an end for each column. Whatever follows the pattern's end is ignored. */
    int[] split(String line) throws Unreadable {
        int[] bounds = new int[2 * fields.length];
        int end = 0;
        for (int i = 0; i < fields.length; i++) {
            bounds[2 * i] = skipLiteral(line, end, i);
            end = fields[i] == Field.TIME ? times[i].read(line, bounds[2 * i]) : end(line, bounds[2 * i], i);
            bounds[2 * i + 1] = end;
        }
        skipLiteral(line, end, fields.length);
        return bounds;
    }

    /** Further spaces may precede a quote, as older Jettys write them. */
    private int skipLiteral(String line, int from, int column) throws Unreadable {
        String literal = literals[column];
        if (line.startsWith(literal, from)) {
            return from + literal.length();
        }
        int at = from;
        while (literal.startsWith(" ") && line.startsWith("  ", at)) {
            at++;
        }
        if (!line.startsWith(literal, at)) {
            throw new Unreadable(MISFIT);
        }
        return at + literal.length();
    }

    /** Where a value ends: at the next literal that isn't part of it. */
    private int end(String line, int from, int column) throws Unreadable {
        String next = literals[column + 1];
        Field field = fields[column];
        if (next.isEmpty()) {
            int space = field == Field.HEADER || field == Field.REQUEST_LINE ? -1 : line.indexOf(' ', from);
            return space < 0 ? line.length() : space;
        }
        // A user's name may hold spaces, where the bracket of a time shows its end.
        if (field == Field.USER && next.equals(" ") && isCommonTime(column + 1)) {
            next = " [";
        }
        char first = next.charAt(0);
        int spaces = first == ' ' && field == Field.REQUEST_LINE ? 2 : 0;
        boolean mayBeList = first == ' ' && (field == Field.HEADER || field == Field.OTHER);
        for (int at = line.indexOf(first, from); at >= 0; at = line.indexOf(first, at + 1)) {
            boolean inside = first == '"' ? isEscaped(line, from, at) : mayBeList && line.startsWith(",", at - 1);
            if (!inside && spaces-- <= 0 && line.startsWith(next, at)) {
                return at;
            }
        }
        throw new Unreadable(MISFIT);
    }

    private boolean isCommonTime(int column) {
        return column < fields.length && fields[column] == Field.TIME && times[column].isCommon();
    }

    private static boolean isEscaped(String line, int from, int quote) {
        int start = quote;
        while (start > from && line.charAt(start - 1) == '\\') {
            start--;
        }
        return (quote - start) % 2 == 1;
    }
}
