/** Where Weir's log lines go. */
@NullMarked
package dev.weir.log;

import org.jspecify.annotations.NullMarked;
