/** Bans and closed routes that operators order while the rules run. */
@NullMarked
package dev.weir.order;

import org.jspecify.annotations.NullMarked;
