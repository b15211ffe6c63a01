/** Takes Redisson's and Netty's log lines. It is packaged in their nested jar, not beside it. */
@NullMarked
package dev.weir.bundle.slf4j;

import org.jspecify.annotations.NullMarked;
