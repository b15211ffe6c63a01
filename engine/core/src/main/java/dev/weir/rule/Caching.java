package dev.weir.rule;

import dev.weir.cache.CachePolicy;
import org.jspecify.annotations.Nullable;

/**
 * A rule's {@code cache}.
 *
 * @param owner whose a response is, or null if it is for everyone
 */
public record Caching(CachePolicy policy, @Nullable KeySpec owner) {}
