/** The response cache: what may be stored and for whom, one fill at a time, and purges. */
@NullMarked
package dev.weir.cache;

import org.jspecify.annotations.NullMarked;
