/** The limiting algorithms, as functions of a state, a time and a cost. All times are microseconds. */
@NullMarked
package dev.weir.algorithm;

import org.jspecify.annotations.NullMarked;
