package dev.weir.address;

import org.jspecify.annotations.Nullable;

/**
 * Whom a request is counted against.
 *
 * @param hidden whether this is only a trusted proxy that named its client in a way that can't be read
 * @param v4 the address as it was sent, if that is IPv4 in its one spelling
 */
public record Client(
        Address address, boolean hidden, @Nullable String v4) {

    static Client of(Address address, String text) {
        return new Client(address, false, address.isV4() && text.indexOf(':') < 0 ? text : null);
    }

    /** As {@link Address#client}, which would write the same text again. */
    public String countedAs(int v6Prefix) {
        return v4 == null ? address.client(v6Prefix) : v4;
    }
}
