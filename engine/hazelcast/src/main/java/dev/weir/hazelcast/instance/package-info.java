/** Configures and starts the Hazelcast client or member that Weir owns. */
@NullMarked
package dev.weir.hazelcast.instance;

import org.jspecify.annotations.NullMarked;
