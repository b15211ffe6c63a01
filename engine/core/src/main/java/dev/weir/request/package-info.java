/** The engine's view of an HTTP request, which each adapter implements for its container. */
@NullMarked
package dev.weir.request;

import org.jspecify.annotations.NullMarked;
