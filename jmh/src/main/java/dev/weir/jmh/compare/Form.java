package dev.weir.jmh.compare;

import java.util.Locale;

/** How much time a comparison takes. */
enum Form {
    /** The trials of {@link #QUICK}, cut so short that they only show that each works. */
    SMOKE,
    QUICK,
    FULL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
