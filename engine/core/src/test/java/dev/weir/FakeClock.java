package dev.weir;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A clock that moves only when told to. */
public final class FakeClock implements InstantSource {
    private volatile Instant now = Instant.parse("2027-03-10T12:00:00Z");

    @Override
    public Instant instant() {
        return now;
    }

    public void set(String instant) {
        now = Instant.parse(instant);
    }

    public synchronized void advance(Duration step) {
        now = now.plus(step);
    }
}
