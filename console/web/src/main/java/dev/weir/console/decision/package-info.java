/** Decides requests that a proxy or another application describes. */
@NullMarked
package dev.weir.console.decision;

import org.jspecify.annotations.NullMarked;
