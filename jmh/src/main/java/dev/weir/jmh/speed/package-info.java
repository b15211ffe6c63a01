/** Benchmarks of speed and size through the Java API and the gate. */
@NullMarked
package dev.weir.jmh.speed;

import org.jspecify.annotations.NullMarked;
