/** The store that keeps counters in this JVM, within a ceiling in bytes. */
@NullMarked
package dev.weir.store.memory;

import org.jspecify.annotations.NullMarked;
