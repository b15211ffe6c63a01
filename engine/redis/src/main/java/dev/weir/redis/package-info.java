/** The Redis store, on Redisson. */
@NullMarked
package dev.weir.redis;

import org.jspecify.annotations.NullMarked;
