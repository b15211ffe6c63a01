package dev.weir.body;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The search for one field: which names mean it, the values found so far, and whether any could be read otherwise. */
final class Search {
    /** What {@link #step} gives once a name has left the field's path. */
    static final int ELSEWHERE = -1;

    private static final int MAX_VALUES = 10_000;
    private static final Pattern PUNCTUATION = Pattern.compile("[.\\[\\]]");

    private final String path;
    private final List<String> values = new ArrayList<>();
    private boolean doubtful;
    private boolean otherData;

    Search(String name) {
        path = path(name);
    }

    /** How much of the field's path is matched after {@code name}, if {@code matched} was before it. */
    int step(int matched, String name) {
        if (matched == ELSEWHERE) {
            return ELSEWHERE;
        }
        String more = path(name);
        return path.startsWith(more, matched) ? matched + more.length() : ELSEWHERE;
    }

    boolean isComplete(int matched) {
        return matched == path.length();
    }

    /** Whether {@code text} has the last part of the field's name between two regular expressions. */
    boolean isMentioned(String text, String before, String after) {
        String last = path.substring(path.lastIndexOf('.', path.length() - 2) + 1, path.length() - 1);
        return Pattern.compile(before + Pattern.quote(last) + after, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(text)
                .find();
    }

    /** Like {@link #step} from the start, for a name that the application may decode in any of {@code charsets}. */
    int step(ByteBuffer name, Collection<Charset> charsets) {
        String guessed = Text.guess(name);
        int matched = step(0, guessed);
        if (!Text.isAscii(guessed)) {
            for (Charset charset : charsets) {
                matched = Math.max(matched, step(0, Text.decode(name, charset)));
            }
        }
        return matched;
    }

    void add(String value) {
        if (values.size() == MAX_VALUES) {
            throw Rejection.field("is sent more than " + MAX_VALUES + " times");
        }
        values.add(value);
    }

    /** Adds a value in the first of the declared {@code charsets}, which the application may obey or ignore. */
    void add(ByteBuffer value, Collection<Charset> charsets) {
        List<String> readings = new ArrayList<>();
        charsets.forEach(charset -> readings.add(Text.decode(value, charset)));
        readings.add(Text.guess(value));
        add(readings.get(0));
        doubtIf(!readings.stream().allMatch(readings.get(0)::equals));
    }

    /** Notes a value that is good enough to check against bounds, but not to count by. */
    void doubtIf(boolean condition) {
        doubtful |= condition;
    }

    boolean isDoubtful() {
        return doubtful;
    }

    /** Notes a body in a format that isn't read here. Such formats have many ways to hide a name. */
    void foundOtherData(boolean mentionsField) {
        otherData = true;
        if (mentionsField) {
            requireKnownFormat();
        }
    }

    void requireKnownFormat() {
        if (otherData) {
            throw Rejection.unsupported("Send the body as a form or as JSON.");
        }
    }

    List<String> values() {
        return List.copyOf(values);
    }

    /**
     * Gives {@code user.email.} for {@code User[email]}, {@code user[0].email}, {@code user.email[]} and
     * {@code !user.email}, all of which a data binder may take for {@code user.email}.
     */
    private static String path(String name) {
        String folded = Folding.name(name);
        if (!folded.contains("[") && !folded.startsWith("!")) {
            return folded + ".";
        }
        StringJoiner path = new StringJoiner(".", "", ".");
        for (String part : PUNCTUATION.split(folded.startsWith("!") ? folded.substring(1) : folded, -1)) {
            if (!part.isEmpty() && !part.chars().allMatch(Character::isDigit)) {
                path.add(part.replace("'", "").replace("\"", ""));
            }
        }
        return path.toString();
    }
}
