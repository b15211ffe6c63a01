package dev.weir.rule;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule does about guessing, spam and repeat offenders.
 *
 * @param sides further limits, on other keys or on distinct values
 * @param familiar the sources that {@code sides} don't apply to
 * @param success if present, only requests that it doesn't describe stay counted
 * @param honeypot a field that people leave empty
 */
public record Defence(
        List<SideLimit> sides,
        List<Mark> familiar,
        @Nullable Success success,
        @Nullable Ban ban,
        @Nullable Delay delay,
        @Nullable Challenge challenge,
        @Nullable Tarpit tarpit,
        @Nullable String honeypot) {}
