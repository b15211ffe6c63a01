/** The clock, and the cap on waiting. */
@NullMarked
package dev.weir.time;

import org.jspecify.annotations.NullMarked;
