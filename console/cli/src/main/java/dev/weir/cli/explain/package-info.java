/** Tells which rules and keys one request meets. */
@NullMarked
package dev.weir.cli.explain;

import org.jspecify.annotations.NullMarked;
