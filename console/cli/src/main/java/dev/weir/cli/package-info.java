/** The commands of weir.jar, with their options and exit codes. */
@NullMarked
package dev.weir.cli;

import org.jspecify.annotations.NullMarked;
