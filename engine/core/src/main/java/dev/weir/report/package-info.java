/** What a running Weir tells operators and takes from them, as JMX and the console see it. */
@NullMarked
package dev.weir.report;

import org.jspecify.annotations.NullMarked;
