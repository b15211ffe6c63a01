/** The figures for Prometheus. */
@NullMarked
package dev.weir.console.metrics;

import org.jspecify.annotations.NullMarked;
