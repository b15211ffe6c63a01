package dev.weir.cli.check;

import dev.weir.setting.RulesException;
import dev.weir.setting.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that is wrong with a rules file, or may be.
 *
 * @param level {@code error} if it can't start, {@code warning} if it can't work as meant, or {@code note}
 * @param code names the kind of finding, for scripts
 * @param line 0 if it is about the whole file
 * @param fix empty if the message has it
 */
public record Finding(String level, String code, int line, String message, String fix) {
    static final String ERROR = "error";
    static final String WARNING = "warning";
    static final String NOTE = "note";

    private static final Pattern LOCATED = Pattern.compile("(?s).*?:(\\d{1,9}): (.*)");

    static Finding error(RulesException error) {
        return of(ERROR, "invalid", error, "");
    }

    static Finding warning(String code, Setting at, String message, String fix) {
        return of(WARNING, code, at.error(message), fix);
    }

    static Finding note(String code, Setting at, String message, String fix) {
        return of(NOTE, code, at.error(message), fix);
    }

    /** A setting tells its place only in an error. */
    private static Finding of(String level, String code, RulesException error, String fix) {
        String text = String.valueOf(error.getMessage());
        Matcher located = LOCATED.matcher(text);
        return located.matches()
                ? new Finding(level, code, Integer.parseInt(located.group(1)), located.group(2), fix)
                : new Finding(level, code, 0, text, fix);
    }
}
