/** Caps on work in flight: concurrency, and budgets of server time. */
@NullMarked
package dev.weir.load;

import org.jspecify.annotations.NullMarked;
