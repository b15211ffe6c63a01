/** What runs on the members. Its class names and encodings are part of the stored format. */
@NullMarked
package dev.weir.hazelcast.member;

import org.jspecify.annotations.NullMarked;
