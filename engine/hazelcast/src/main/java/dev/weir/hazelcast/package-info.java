/** The shared store on Hazelcast. */
@NullMarked
package dev.weir.hazelcast;

import org.jspecify.annotations.NullMarked;
