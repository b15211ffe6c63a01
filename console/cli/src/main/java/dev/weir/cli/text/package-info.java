/** Output for a terminal. */
@NullMarked
package dev.weir.cli.text;

import org.jspecify.annotations.NullMarked;
