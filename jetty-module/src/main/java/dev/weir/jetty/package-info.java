/** Weir as a Jetty core handler. */
@NullMarked
package dev.weir.jetty;

import org.jspecify.annotations.NullMarked;
