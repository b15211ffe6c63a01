/** One running instance: its parts, its reloads, and its dealings with operators and other nodes. */
@NullMarked
package dev.weir.node;

import org.jspecify.annotations.NullMarked;
