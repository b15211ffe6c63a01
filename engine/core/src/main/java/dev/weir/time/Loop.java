package dev.weir.time;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A thread that repeats a step. Unlike an executor, it can be waited for until it is really gone. */
public final class Loop {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);
    private static final Duration REST_AFTER_ERROR = Duration.ofMillis(100);

    private final Thread thread;
    private volatile boolean stopped;

    public Loop(String name, Step step) {
        thread = new Thread(() -> repeat(step), name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    private void repeat(Step step) {
        while (!stopped) {
            try {
                TimeUnit.NANOSECONDS.sleep(step.run().toNanos());
            } catch (InterruptedException e) {
                // Only stop() ends the loop.
            } catch (RuntimeException | Error e) {
                // Such as from the application's log, or a full heap. Without this thread, requests would wait for
                // ever.
                report(e);
                LockSupport.parkNanos(REST_AFTER_ERROR.toNanos());
            }
        }
    }

    private void report(Throwable failure) {
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (RuntimeException | Error e) {
            // The heap may still be too full to print it, and there is nobody else to tell.
        }
    }

    public void stop() {
        stopped = true;
        thread.interrupt();
        try {
            thread.join(LONGEST_STOP.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public interface Step {
        /** Returns how long to rest. */
        Duration run() throws InterruptedException;
    }
}
