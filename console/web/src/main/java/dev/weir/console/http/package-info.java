/** JSON in and out, and the faults that callers are told. */
@NullMarked
package dev.weir.console.http;

import org.jspecify.annotations.NullMarked;
