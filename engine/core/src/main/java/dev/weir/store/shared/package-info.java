/** What all stores that nodes share have in common, and the small interface behind which they differ. */
@NullMarked
package dev.weir.store.shared;

import org.jspecify.annotations.NullMarked;
