/** The Java API: load a {@link dev.weir.Weir} and ask its {@link dev.weir.Limiter}s. Subpackages serve Weir's own modules and may change, except for {@link dev.weir.setting.RulesException} and {@link dev.weir.log.Log}. */
@NullMarked
package dev.weir;

import org.jspecify.annotations.NullMarked;
