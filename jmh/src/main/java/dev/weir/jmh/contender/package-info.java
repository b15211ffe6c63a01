/** Weir and its peers behind one interface, and the stores that they count in. */
@NullMarked
package dev.weir.jmh.contender;

import org.jspecify.annotations.NullMarked;
