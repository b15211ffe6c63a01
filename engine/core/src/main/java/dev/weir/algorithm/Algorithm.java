package dev.weir.algorithm;

import java.util.List;
import java.util.Locale;

/** The ways to limit a key. */
public enum Algorithm {
    SLIDING_WINDOW,
    SLIDING_LOG,
    FIXED_WINDOW,
    TOKEN_BUCKET,
    LEAKY_BUCKET,

    /** A growing ban. A claim's cost is the length of a first ban, in microseconds. */
    BAN,

    /** A limit on different values. A claim's cost is the value's id, below 2^53. */
    DISTINCT,

    /** A limit on things that are held for a while. A claim's cost is the holder's id, below 2^53. */
    LEASE;

    /** Those that a rule's {@code algorithm} can name, for which a cost is a number of permits. */
    public static final List<Algorithm> RATES =
            List.of(SLIDING_WINDOW, SLIDING_LOG, FIXED_WINDOW, TOKEN_BUCKET, LEAKY_BUCKET);

    public boolean isRate() {
        return this != BAN && this != DISTINCT && this != LEASE;
    }

    public boolean isBucket() {
        return this == TOKEN_BUCKET || this == LEAKY_BUCKET;
    }

    /** The name in rules files and stores. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
