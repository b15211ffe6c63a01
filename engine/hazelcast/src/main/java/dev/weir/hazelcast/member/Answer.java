package dev.weir.hazelcast.member;

import dev.weir.algorithm.Reading;

/** The reply to a {@link Call}, as an array of longs: a status, the evictions, then a reading for each part of each step. */
public final class Answer {
    static final long DONE = 0;
    static final long REPEATED = 1;
    static final long LATE = 2;

    private static final int EVICTED = 1;
    private static final int HEADER = 2;
    private static final int READING = 6;

    private final long[] words;
    private int at = HEADER;

    private Answer(long[] words) {
        this.words = words;
    }

    /** An answer to fill. */
    static Answer to(Call call) {
        int parts = 0;
        for (Step step : call.steps()) {
            parts += step.parts().size();
        }
        return new Answer(new long[HEADER + READING * parts]);
    }

    /**
     * An answer to read.
     *
     * @throws IllegalStateException if the member didn't run the call this time
     */
    public static Answer of(long[] words) {
        if (words[0] != DONE) {
            throw new IllegalStateException(
                    words[0] == REPEATED
                            ? "a member left before it answered a call, which was not run again"
                            : "a call reached its member too late, and was not run");
        }
        return new Answer(words);
    }

    void add(Reading reading, boolean unsettled) {
        words[at++] = reading.retryIn();
        words[at++] = reading.delay();
        words[at++] = reading.remaining();
        words[at++] = reading.resetIn();
        words[at++] = reading.stamp();
        words[at++] = unsettled ? 1 : 0;
    }

    /** Leaves the readings of a step that has none as zeros. */
    void skip(Step step) {
        at += READING * step.parts().size();
    }

    /** Fills in the next reading, and tells whether its state was unsettled. */
    public boolean next(Reading reading) {
        reading.set(words[at], words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
        at += READING;
        return words[at - 1] != 0;
    }

    void evicted(int keys) {
        words[EVICTED] = keys;
    }

    /** How many keys that were still in use had to go, to make room. */
    public long evicted() {
        return words[EVICTED];
    }

    long[] words() {
        return words;
    }
}
