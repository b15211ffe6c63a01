/** The JSON API, which the dashboard uses too. */
@NullMarked
package dev.weir.console.api;

import org.jspecify.annotations.NullMarked;
