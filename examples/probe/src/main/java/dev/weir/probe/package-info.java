/** An application that does on request whatever a test needs. It trusts every caller, so never deploy it elsewhere. */
@NullMarked
package dev.weir.probe;

import org.jspecify.annotations.NullMarked;
