/** Tries rules on logged requests, and measures the rates that clients reach. */
@NullMarked
package dev.weir.cli.replay;

import org.jspecify.annotations.NullMarked;
