package dev.weir.cli.log;

import java.util.Locale;

/**
 * One value of a log format.
 *
 * @param name a header's, cookie's or attribute's name, a time's format, or a duration's unit in microseconds
 */
public record Column(Field field, String name) {
    public Column {
        name = field == Field.HEADER || field == Field.RESPONSE_HEADER ? name.toLowerCase(Locale.ROOT) : name;
    }

    public Column(Field field) {
        this(field, "");
    }
}
