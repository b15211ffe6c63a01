package dev.weir;

import dev.weir.algorithm.Reading;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** A {@link Limiter}'s answer. */
public final class Result {
    private final Reading reading;

    Result(Reading reading) {
        this.reading = reading;
    }

    /** Whether the permits were taken or, for {@link Limiter#peek}, would be. */
    public boolean allowed() {
        return retryIn() == 0;
    }

    /** The permits that the key has left under its tightest limit, or 0 if an outage leaves that unknown. */
    public long remaining() {
        return reading.remaining();
    }

    /** Zero if allowed. Otherwise the time after which the same call succeeds, unless others use the key first. */
    public Duration retryAfter() {
        return Duration.of(retryIn(), ChronoUnit.MICROS);
    }

    /** The time until the key has all its permits back. */
    public Duration resetAfter() {
        return Duration.of(reading.resetIn(), ChronoUnit.MICROS);
    }

    long retryIn() {
        return Math.max(reading.retryIn(), reading.delay());
    }

    @Override
    public String toString() {
        return (allowed() ? "allowed" : "refused for " + retryAfter()) + ", " + remaining() + " remaining";
    }
}
