package dev.weir.store.shared;

import dev.weir.log.Log;
import dev.weir.log.OnceAMinute;
import dev.weir.report.Report;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * Whether requests should wait for the store. An outage begins when it has been asked and has given no good reply to
 * anything for a full deadline, and ends with a heartbeat or a probe.
 */
final class Health {
    private static final long NEVER = -1;

    private final String store;
    private final String where;
    private final Deadlines deadlines;
    private final Log log;
    private final AtomicLong unansweredSince = new AtomicLong(NEVER);
    private final AtomicLong missed = new AtomicLong();
    private final LongAdder calls = new LongAdder();
    private final LongAdder errors = new LongAdder();
    private final OnceAMinute warning = new OnceAMinute();
    private volatile State state = State.STARTING;
    private volatile String cause = Contact.SILENCE;
    private volatile long lastAnswer = System.nanoTime();

    Health(String store, String address, Deadlines deadlines, Log log) {
        this.store = store;
        where = address.isEmpty() ? "" : " (at " + address + ")";
        this.deadlines = deadlines;
        this.log = log;
    }

    boolean isUp() {
        return state == State.UP;
    }

    void asked() {
        if (unansweredSince.get() == NEVER) {
            unansweredSince.compareAndSet(NEVER, deadlines.now());
        }
    }

    void answered() {
        unansweredSince.set(NEVER);
        if (isUp()) {
            lastAnswer = System.nanoTime();
        }
    }

    /** The last moment, up to {@code time}, at which the store could be asked. Both are of {@link System#nanoTime}. */
    long lastReachable(long time) {
        long last = lastAnswer;
        return last - time < 0 ? last : time;
    }

    /** Counts a round trip that carries operations. */
    void called() {
        calls.increment();
        asked();
    }

    Report.Store status(int nodes, long fallbacks, long evictions, long bytes) {
        boolean up = isUp();
        return new Report.Store(
                store, up, up ? "" : cause + where, nodes, calls.sum(), errors.sum(), fallbacks, evictions, bytes);
    }

    void failed(Throwable failure) {
        errors.increment();
        cause = Contact.cause(failure);
    }

    /** Counts a decision that was sent, or was to be, and got no answer. */
    void missed() {
        missed.incrementAndGet();
    }

    synchronized void check() {
        long since = unansweredSince.get();
        if (state != State.UP) {
            return;
        }
        if (since != NEVER) {
            if (deadlines.isOver(since)) {
                down();
            }
        } else if (missed.get() > 0 && warning.isDue(deadlines.now(), TimeUnit.NANOSECONDS)) {
            log.write(
                    Level.WARNING,
                    "The " + store + " store answers, but on-failure made " + missed.getAndSet(0)
                            + " decisions in its place: " + cause);
            cause = Contact.SILENCE;
        }
    }

    synchronized void down() {
        if (state == State.STARTING || state == State.UP) {
            state = State.DOWN;
            log.write(
                    Level.WARNING,
                    "The " + store + " store is unavailable, and on-failure applies until it is back: " + cause
                            + where);
        }
    }

    synchronized void up() {
        answered();
        if (state == State.STARTING || state == State.DOWN) {
            String change = state == State.STARTING ? "connected" : "back";
            missed.set(0);
            cause = Contact.SILENCE;
            lastAnswer = System.nanoTime();
            state = State.UP;
            log.write(Level.INFO, "The " + store + " store is " + change + ", and limits are shared.");
        }
    }

    synchronized void close() {
        state = State.CLOSED;
    }

    IllegalStateException unavailable() {
        return new IllegalStateException("the " + store + " store is unavailable: " + cause);
    }

    private enum State {
        STARTING,
        UP,
        DOWN,
        CLOSED
    }
}
