package dev.weir.jmh.atomicity;

import java.util.Locale;
import java.util.stream.LongStream;

/** When requests are due, in microseconds from the start of a clock-aligned window. */
enum Load {
    /** One request opens the window. Then twice the limit comes just before its edge, just after it, and a little later. */
    EDGE,

    /** 300 a second for three windows. */
    STEADY;

    private static final long PER_SECOND = 300;

    static Load named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    long[] times(long permits, long window) {
        if (this == STEADY) {
            return LongStream.range(0, 3 * window * PER_SECOND / 1_000_000)
                    .map(n -> n * 1_000_000 / PER_SECOND)
                    .toArray();
        }
        LongStream bursts = LongStream.of(window * 3 / 4, window * 51 / 50, window * 5 / 4)
                .flatMap(time -> LongStream.generate(() -> time).limit(2 * permits));
        return LongStream.concat(LongStream.of(0), bursts).toArray();
    }
}
