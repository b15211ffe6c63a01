/** jcstress tests, in the memory store's package so that they reach its parts. */
@NullMarked
package dev.weir.store.memory;

import org.jspecify.annotations.NullMarked;
