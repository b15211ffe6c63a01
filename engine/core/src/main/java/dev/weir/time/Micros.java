package dev.weir.time;

/** The engine's unit of time. */
public final class Micros {
    public static final long SECOND = 1_000_000;

    private Micros() {}

    /** Rounds up, so that whoever waits so long isn't early. */
    public static long toSeconds(long micros) {
        return (micros + SECOND - 1) / SECOND;
    }
}
