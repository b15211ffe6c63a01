package dev.weir.report;

/**
 * What one key has used of one limit.
 *
 * @param limit in words, such as {@code 60/1min}, {@code per-address 30/1min} or {@code ban}. A store doesn't know a key's
 *     tier, so there is a usage for each, such as {@code tier 600/1min}.
 * @param used in words, such as {@code 12} or {@code 3.5s}
 * @param retrySeconds how long the key is refused, or 0.
 * @param resetSeconds how long until none of it is in use
 */
public record Usage(String rule, String key, String limit, String used, long retrySeconds, long resetSeconds) {}
