/** Reads YAML into settings that know their file and line, so that every error can point at its cause. */
@NullMarked
package dev.weir.setting;

import org.jspecify.annotations.NullMarked;
