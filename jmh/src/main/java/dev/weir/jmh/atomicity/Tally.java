package dev.weir.jmh.atomicity;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One thread's counts, which JMH adds up and reports. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Tally {
    public long admitted;

    /** The most that the limit lets through, for the keys that were begun. */
    public long allowed;

    /** Admissions past a key's limit. */
    public long overshoot;

    /** Permits that were there, and yet refused. */
    public long wronglyRefused;

    /** How often the limit was reached, and so how many chances there were to overshoot it. */
    public long keysExhausted;

    @Setup(Level.Iteration)
    public void clear() {
        admitted = 0;
        allowed = 0;
        overshoot = 0;
        wronglyRefused = 0;
        keysExhausted = 0;
    }
}
