/** Benchmarks that count, in place of timing: what was admitted past a limit, and what was refused below it. */
@NullMarked
package dev.weir.jmh.atomicity;

import org.jspecify.annotations.NullMarked;
