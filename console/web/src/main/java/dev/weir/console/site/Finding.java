package dev.weir.console.site;

/**
 * Something that the operator should know.
 *
 * @param kind a fixed word for programs, such as {@code attack}
 * @param rule the one that it concerns, or empty
 */
public record Finding(Level level, String kind, String rule, String title, String detail) {

    /** In order of urgency. */
    public enum Level {
        ALERT,
        WARNING,
        NOTE
    }
}
