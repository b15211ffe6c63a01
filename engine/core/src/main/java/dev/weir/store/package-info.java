/** What the engine asks of the place where counters live. */
@NullMarked
package dev.weir.store;

import org.jspecify.annotations.NullMarked;
