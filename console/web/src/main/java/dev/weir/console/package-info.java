/** The console's start, its settings and its door. */
@NullMarked
package dev.weir.console;

import org.jspecify.annotations.NullMarked;
