/** Finds rules that load, but can't work as meant. */
@NullMarked
package dev.weir.cli.check;

import org.jspecify.annotations.NullMarked;
