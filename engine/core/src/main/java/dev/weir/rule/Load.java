package dev.weir.rule;

import dev.weir.param.Params;
import org.jspecify.annotations.Nullable;

/**
 * What a rule does about requests that are expensive to serve.
 *
 * @param closedSeconds the Retry-After of a closed route, or 0 if it is open
 */
public record Load(
        long closedSeconds,
        @Nullable Params params,
        @Nullable Concurrency concurrency,
        @Nullable Budget budget,
        @Nullable Caching caching) {}
