/** Reads access logs, in order of time and in bounded memory. */
@NullMarked
package dev.weir.cli.log;

import org.jspecify.annotations.NullMarked;
