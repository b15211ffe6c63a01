/** What a rules file says, in the form that the engine runs. */
@NullMarked
package dev.weir.rule;

import org.jspecify.annotations.NullMarked;
