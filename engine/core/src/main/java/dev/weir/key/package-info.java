/** Who a request is counted against. */
@NullMarked
package dev.weir.key;

import org.jspecify.annotations.NullMarked;
