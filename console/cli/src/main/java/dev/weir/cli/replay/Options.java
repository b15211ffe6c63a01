package dev.weir.cli.replay;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to replay.
 *
 * @param base the application's context path, if the rules are a filter's, or else empty
 * @param host for lines that name none
 * @param zone in which times are shown
 * @param top how many refused keys to list for each rule
 * @param maxKeys how many keys to follow at once, for all rules together
 */
public record Options(String base, @Nullable String host, ZoneId zone, int top, int maxKeys) {}
