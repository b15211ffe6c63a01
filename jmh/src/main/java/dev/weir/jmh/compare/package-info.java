/** The command that runs the whole comparison, as a series of JMH command lines. */
@NullMarked
package dev.weir.jmh.compare;

import org.jspecify.annotations.NullMarked;
