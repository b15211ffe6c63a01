/** Finds the running Weirs, adds up their figures and reads them for the operator. */
@NullMarked
package dev.weir.console.site;

import org.jspecify.annotations.NullMarked;
