/** Decides on HTTP requests. This is what adapters call; applications don't need it. */
@NullMarked
package dev.weir.gate;

import org.jspecify.annotations.NullMarked;
