/** What a node counts about its own work, in bounded memory. */
@NullMarked
package dev.weir.figure;

import org.jspecify.annotations.NullMarked;
