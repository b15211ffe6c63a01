package dev.weir.cli.log;

import dev.weir.address.Address;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the format of each log: the one that the user names, or else the standard one that fits its first lines. */
public final class Formats {
    private static final String COMMON = "%h %l %u %t \"%r\" %s %b";
    private static final String COMBINED = COMMON + " \"%{Referer}i\" \"%{User-Agent}i\"";
    private static final Column FORWARDED = new Column(Field.HEADER, "X-Forwarded-For");

    /** The ones that tell most come first. */
    private static final Map<String, String> STANDARD = new LinkedHashMap<>();

    static {
        STANDARD.put("vhost_combined", "%v " + COMBINED);
        STANDARD.put("vhost_common", "%v " + COMMON);
        STANDARD.put("main", COMBINED + " \"%{X-Forwarded-For}i\"");
        STANDARD.put("combined", COMBINED);
        STANDARD.put("common", COMMON);
    }

    private final @Nullable String pattern;
    private final ZoneId zone;

    /**
     * @param pattern a pattern, the name of a standard format, or null to detect one
     * @param zone for times that are logged without one
     * @throws IllegalArgumentException if the pattern can't be used
     */
    public Formats(@Nullable String pattern, ZoneId zone) {
        this.pattern = pattern;
        this.zone = zone;
        if (pattern != null && !STANDARD.containsKey(pattern) && !pattern.matches("(?s).*[%$].*")) {
            throw new IllegalArgumentException(
                    "expected a pattern such as '" + COMMON + "', or one of " + String.join(", ", STANDARD.keySet()));
        }
        forSample(List.of());
    }

    /** The log's format, and after it any poorer ones to try on a line that doesn't fit. */
    List<LogFormat> forSample(List<String> sample) {
        if (pattern != null) {
            return List.of(named(pattern));
        }
        List<LogFormat> formats =
                new ArrayList<>(STANDARD.keySet().stream().map(this::named).toList());
        List<Long> fits = formats.stream()
                .map(format ->
                        sample.stream().filter(line -> fits(format, line)).count())
                .toList();
        long most = fits.stream().mapToLong(Long::longValue).max().orElseThrow();
        for (int i = 0; i < formats.size(); i++) {
            if (fits.get(i) > most / 2) {
                return formats.subList(i, formats.size());
            }
        }
        return List.of(named("common"));
    }

    private LogFormat named(String name) {
        return new LogFormat(STANDARD.containsKey(name) ? name : "custom", STANDARD.getOrDefault(name, name), zone);
    }

    /** Other things than X-Forwarded-For are logged after the user agent too. */
    private static boolean fits(LogFormat format, String line) {
        try {
            String list = format.read(line).get(FORWARDED);
            return list == null
                    || Address.parse(list.substring(list.lastIndexOf(',') + 1).strip()) != null;
        } catch (Unreadable e) {
            return false;
        }
    }
}
