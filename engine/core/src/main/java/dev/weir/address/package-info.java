/** IP addresses, networks, and finding the client behind proxies. Nothing here looks up a name. */
@NullMarked
package dev.weir.address;

import org.jspecify.annotations.NullMarked;
