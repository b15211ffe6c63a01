/** Bounds on a request's parameters. */
@NullMarked
package dev.weir.param;

import org.jspecify.annotations.NullMarked;
