package dev.weir.rule;

import org.jspecify.annotations.Nullable;

/**
 * How a rule's refusal reads.
 *
 * @param body replaces the standard JSON or HTML, in which {@code message} appears
 */
public record Reply(int status, String message, @Nullable Body body) {
    public static final Reply STANDARD = new Reply(429, "You have sent too many requests.", null);

    public record Body(String contentType, String text) {}
}
