package dev.weir.rule;

import org.jspecify.annotations.Nullable;

/**
 * Once a key has made {@code after} attempts, the application is to check that a person makes the next.
 *
 * @param redirect where to send the client, or null to let the request through with {@link #DUE} set
 * @param passed remembers the addresses for which the application has set {@link #PASSED}
 */
public record Challenge(long after, @Nullable String redirect, Mark passed) {
    public static final String DUE = "dev.weir.challenge";
    public static final String PASSED = "dev.weir.challenge.passed";
}
