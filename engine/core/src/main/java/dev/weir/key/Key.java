package dev.weir.key;

import org.jspecify.annotations.Nullable;

/**
 * Whose use a counter records: one value, or several chained by {@code next}, as for {@code ip + route}. Values are
 * the client's own text; only {@link KeyText} makes them fit to store or show.
 */
public record Key(Kind kind, String value, @Nullable Key next) {

    public Key(Kind kind, String value) {
        this(kind, value, null);
    }

    public boolean has(Kind part) {
        return kind.equals(part) || (next != null && next.has(part));
    }

    /** Leaves the values out, since they may be secrets. */
    @Override
    public String toString() {
        return next == null ? kind.label() : kind.label() + "+" + next;
    }

    /**
     * What a value is, which keeps a user named {@code 10.0.0.1} apart from that address.
     *
     * @param secret whether the value may only appear as a digest
     */
    public record Kind(String label, boolean secret) {
        public static final Kind IP = new Kind("ip", false);
        public static final Kind USER = new Kind("user", false);
        public static final Kind SESSION = new Kind("session", true);
        public static final Kind ROUTE = new Kind("route", false);
        public static final Kind GLOBAL = new Kind("global", false);

        /** The address that a CORS preflight came from. */
        public static final Kind PREFLIGHT = new Kind("preflight", false);

        /** A key given to the Java API, which may well be a phone number or a token. */
        public static final Kind GIVEN = new Kind("key", true);

        /** A value that is already as {@link KeyText} writes it. Only a shared store can find its states. */
        public static final Kind WRITTEN = new Kind("", false);
    }
}
