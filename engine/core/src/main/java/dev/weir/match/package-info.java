/** Finds the rules that apply to a request, by method, host and path. */
@NullMarked
package dev.weir.match;

import org.jspecify.annotations.NullMarked;
