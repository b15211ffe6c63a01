/** A rules file as the commands see it, and the gate that tries it. */
@NullMarked
package dev.weir.cli.rules;

import org.jspecify.annotations.NullMarked;
