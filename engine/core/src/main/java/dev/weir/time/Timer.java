package dev.weir.time;

/** A container's way to continue a request later without holding a thread. */
@FunctionalInterface
public interface Timer {

    void schedule(Runnable task, long delayMicros);
}
