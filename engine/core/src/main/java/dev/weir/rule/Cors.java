package dev.weir.rule;

import java.util.Set;

/**
 * The web origins whose scripts may read a refusal.
 *
 * @param origins in lower case, or just {@code *}
 * @param credentials whether that includes requests with cookies
 */
public record Cors(Set<String> origins, boolean credentials) {}
