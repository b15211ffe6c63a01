/** Reads a rules file, and refuses one that can't work as written. */
@NullMarked
package dev.weir.config;

import org.jspecify.annotations.NullMarked;
