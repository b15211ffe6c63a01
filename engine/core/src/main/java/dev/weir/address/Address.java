package dev.weir.address;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An IP address as 128 bits. IPv4 addresses are held in their mapped form, {@code ::ffff:a.b.c.d}. */
public record Address(long high, long low) implements Comparable<Address> {
    /** Stands for a peer that has no IP address, as on a Unix socket. */
    static final Address UNSPECIFIED = new Address(0, 0);

    private static final long MAPPED = 0xffffL << 32;
    private static final long NAT64 = 0x0064_ff9bL << 32;
    private static final int LONGEST_TEXT = 100;
    private static final int GROUPS = 8;

    /** Reads an address literal, ignoring brackets, a zone and a port. Returns null for anything else. */
    public static @Nullable Address parse(String text) {
        if (text.length() > LONGEST_TEXT) {
            return null;
        }
        if (text.startsWith("[")) {
            int close = text.indexOf(']');
            boolean ends = close == text.length() - 1 || (close > 0 && text.charAt(close + 1) == ':');
            return ends ? parseV6(text.substring(1, close)) : null;
        }
        int colon = text.indexOf(':');
        if (colon >= 0 && text.indexOf(':', colon + 1) >= 0) {
            return parseV6(text);
        }
        long v4 = parseV4(text, 0, colon < 0 ? text.length() : colon);
        return v4 < 0 ? null : new Address(0, MAPPED | v4);
    }

    /** Returns -1 unless the text is four decimal bytes. A leading zero means octal to some readers, so it fails. */
    private static long parseV4(String text, int from, int to) {
        long bits = 0;
        int dots = 0;
        int value = -1;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '.' && value >= 0) {
                bits = (bits << 8) | value;
                value = -1;
                dots++;
            } else if (c < '0' || c > '9' || value == 0) {
                return -1;
            } else {
                value = Math.max(value, 0) * 10 + c - '0';
                if (value > 255) {
                    return -1;
                }
            }
        }
        return dots == 3 && value >= 0 ? (bits << 8) | value : -1;
    }

    private static @Nullable Address parseV6(String text) {
        int zone = text.indexOf('%');
        int end = zone < 0 ? text.length() : zone;
        int gap = text.substring(0, end).indexOf("::");
        int[] groups = new int[GROUPS];
        int[] tail = new int[GROUPS];
        int before = readGroups(text, 0, gap < 0 ? end : gap, groups, gap < 0);
        int after = gap < 0 ? 0 : readGroups(text, gap + 2, end, tail, true);
        if (before < 0 || after < 0 || (gap < 0 ? before != GROUPS : before + after >= GROUPS)) {
            return null;
        }
        System.arraycopy(tail, 0, groups, GROUPS - after, after);
        long high = 0;
        long low = 0;
        for (int i = 0; i < GROUPS / 2; i++) {
            high = (high << 16) | groups[i];
            low = (low << 16) | groups[i + GROUPS / 2];
        }
        // Read as IPv6, all IPv4 clients behind a translator would share one /64.
        boolean embedsV4 = low >>> 32 == 0 && (high == NAT64 || (high == 0 && low >>> 24 != 0));
        return embedsV4 ? new Address(0, MAPPED | low) : new Address(high, low);
    }

    /** Reads groups that colons separate, and returns their number or -1. */
    private static int readGroups(String text, int from, int to, int[] groups, boolean mayEndInV4) {
        if (from == to) {
            return 0;
        }
        int count = 0;
        for (int start = from; start <= to; ) {
            int end = start;
            while (end < to && HexFormat.isHexDigit(text.charAt(end))) {
                end++;
            }
            if (end < to && text.charAt(end) == '.') {
                long v4 = parseV4(text, start, to);
                if (v4 < 0 || !mayEndInV4 || count + 2 > GROUPS) {
                    return -1;
                }
                groups[count] = (int) (v4 >>> 16);
                groups[count + 1] = (int) (v4 & 0xffff);
                return count + 2;
            }
            if (end == start || end - start > 4 || count == GROUPS || (end < to && text.charAt(end) != ':')) {
                return -1;
            }
            groups[count++] = HexFormat.fromHexDigits(text, start, end);
            start = end + 1;
        }
        return count;
    }

    public boolean isV4() {
        return high == 0 && low >>> 32 == 0xffff;
    }

    /** What this address is counted as: itself if IPv4, or else its network of the given prefix length. */
    public String client(int v6Prefix) {
        return isV4() || v6Prefix == 128 ? toString() : first(v6Prefix) + "/" + v6Prefix;
    }

    /** The lowest address that shares so many leading bits with this one. */
    Address first(int prefix) {
        return new Address(high & mask(prefix), low & mask(prefix - 64));
    }

    /** The highest address that shares so many leading bits with this one. */
    Address last(int prefix) {
        return new Address(high | ~mask(prefix), low | ~mask(prefix - 64));
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : -1L << Math.max(0, 64 - bits);
    }

    @Override
    public int compareTo(Address other) {
        return high == other.high ? Long.compareUnsigned(low, other.low) : Long.compareUnsigned(high, other.high);
    }

    /** The one spelling of this address: dotted, or as RFC 5952 has it. */
    @Override
    public String toString() {
        if (isV4()) {
            return ((low >>> 24) & 255) + "." + ((low >>> 16) & 255) + "." + ((low >>> 8) & 255) + "." + (low & 255);
        }
        int gapEnd = 0;
        int gapLength = 0;
        for (int i = 0, zeros = 0; i < GROUPS; i++) {
            zeros = group(i) == 0 ? zeros + 1 : 0;
            if (zeros > Math.max(1, gapLength)) {
                gapLength = zeros;
                gapEnd = i + 1;
            }
        }
        return gapLength == 0 ? groups(0, GROUPS) : groups(0, gapEnd - gapLength) + "::" + groups(gapEnd, GROUPS);
    }

    private String groups(int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int i = from; i < to; i++) {
            text.append(i == from ? "" : ":").append(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int i) {
        return (int) ((i < 4 ? high : low) >>> (48 - 16 * (i % 4))) & 0xffff;
    }
}
