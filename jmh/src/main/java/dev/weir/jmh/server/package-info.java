/** Whole requests through real Tomcat and Jetty, with and without a limiter. */
@NullMarked
package dev.weir.jmh.server;

import org.jspecify.annotations.NullMarked;
