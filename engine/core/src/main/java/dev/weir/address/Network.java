package dev.weir.address;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of addresses that share a prefix. */
public record Network(Address first, Address last) {
    private static final Pattern CIDR = Pattern.compile("([\\d.]+|(?:[\\w.]*:){2,8}[\\w.]*)(?:/(\\d{1,3}))?");

    /**
     * Reads {@code 192.0.2.0/24}, {@code 2001:db8::/32} or a single address.
     *
     * @throws IllegalArgumentException if it is none of these
     */
    public static Network parse(String text) {
        Matcher cidr = CIDR.matcher(text);
        Address address = cidr.matches() ? Address.parse(cidr.group(1)) : null;
        if (address == null) {
            throw new IllegalArgumentException("'" + text + "' is not an address or a network such as 192.0.2.0/24;"
                    + " host names, ports, wildcards and leading zeros don't work here");
        }
        int bits = cidr.group(1).contains(":") ? 128 : 32;
        int length = cidr.group(2) == null ? bits : Integer.parseInt(cidr.group(2));
        if (length > bits) {
            throw new IllegalArgumentException("the prefix in '" + text + "' can be at most /" + bits);
        }
        if (bits == 128 && length < bits && address.isV4()) {
            throw new IllegalArgumentException(
                    "these addresses count as IPv4, so write '" + text + "' as an IPv4 network");
        }
        int prefix = 128 - bits + length;
        Address first = address.first(prefix);
        if (!first.equals(address)) {
            throw new IllegalArgumentException(
                    "'" + text + "' could be a host or a network; write " + address + " or " + first + "/" + length);
        }
        return new Network(first, address.last(prefix));
    }

    public boolean contains(Address address) {
        return address.isV4() == first.isV4() && first.compareTo(address) <= 0 && address.compareTo(last) <= 0;
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        int hostBits = Long.bitCount(first.high() ^ last.high()) + Long.bitCount(first.low() ^ last.low());
        return hostBits == 0 ? first.toString() : first + "/" + ((first.isV4() ? 32 : 128) - hostBits);
    }
}
