package dev.weir.cache;

import dev.weir.request.Header;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads header values. */
final class Fields {
    /** A run of text up to a comma that is outside quotes. */
    private static final Pattern MEMBER = Pattern.compile("(?:[^,\"]++|\"[^\"]*+\"|\")++");

    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

    private Fields() {}

    static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    static List<String> lines(List<Header> headers, String name) {
        return headers.stream()
                .filter(header -> header.name().equalsIgnoreCase(name))
                .map(Header::value)
                .toList();
    }

    static @Nullable String first(List<Header> headers, String name) {
        List<String> lines = lines(headers, name);
        return lines.isEmpty() ? null : lines.get(0);
    }

    /** The members of a comma-separated list that may span several lines. */
    static List<String> members(List<String> lines) {
        return lines.stream()
                .flatMap(line -> MEMBER.matcher(line).results())
                .map(member -> member.group().strip())
                .filter(member -> !member.isEmpty())
                .toList();
    }

    static OptionalLong number(@Nullable String text) {
        return text != null && DIGITS.matcher(text).matches()
                ? OptionalLong.of(Long.parseLong(text))
                : OptionalLong.empty();
    }

    /** Seconds since the epoch. */
    static OptionalLong date(@Nullable String text) {
        try {
            return text == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toEpochSecond());
        } catch (DateTimeParseException e) {
            return OptionalLong.empty();
        }
    }

    /** Weir's member of the list in RFC 9211. */
    static Header cacheStatus(String parameters) {
        return new Header("Cache-Status", "Weir; " + parameters);
    }
}
