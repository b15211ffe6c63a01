/** Weir as a servlet filter. */
@NullMarked
package dev.weir.filter;

import org.jspecify.annotations.NullMarked;
