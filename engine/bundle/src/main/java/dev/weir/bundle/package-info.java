/** Loads the shared stores from nested jars, out of the application's sight. */
@NullMarked
package dev.weir.bundle;

import org.jspecify.annotations.NullMarked;
