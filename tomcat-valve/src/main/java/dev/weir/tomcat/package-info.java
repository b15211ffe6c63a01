/** Weir as a Tomcat valve. */
@NullMarked
package dev.weir.tomcat;

import org.jspecify.annotations.NullMarked;
