/** Buffers request bodies within caps, and reads fields from them in every way that an application might. */
@NullMarked
package dev.weir.body;

import org.jspecify.annotations.NullMarked;
