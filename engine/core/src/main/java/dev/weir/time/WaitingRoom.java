package dev.weir.time;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caps how many callers are kept waiting at once, so that clients can't use Weir's delays to exhaust the server. */
public final class WaitingRoom {
    private static final int LARGEST_CORNER = 1000;

    private final Semaphore seats;
    private final WaitingRoom corner;
    private final @Nullable WaitingRoom whole;

    public WaitingRoom(int seats) {
        this(seats, null);
    }

    private WaitingRoom(int seats, @Nullable WaitingRoom whole) {
        this.seats = new Semaphore(seats);
        this.whole = whole;
        corner = whole == null ? new WaitingRoom(Math.min(seats / 2, LARGEST_CORNER), this) : this;
    }

    /** Half of the seats, for waits that a client brings on itself. It can't take the rest from others that way. */
    public WaitingRoom corner() {
        return corner;
    }

    /** Keeps a seat until {@code wait} is over, or returns {@code otherwise} if there is none. */
    public <T> CompletableFuture<T> seated(Supplier<CompletableFuture<T>> wait, CompletableFuture<T> otherwise) {
        if (!tryEnter()) {
            return otherwise;
        }
        return CompletableFuture.completedFuture(wait)
                .thenCompose(Supplier::get)
                .whenComplete((value, failure) -> leave());
    }

    /** Takes a seat if there is one. The caller must then {@link #leave}. */
    public boolean tryEnter() {
        if (!seats.tryAcquire()) {
            return false;
        }
        if (whole == null || whole.tryEnter()) {
            return true;
        }
        seats.release();
        return false;
    }

    public void leave() {
        if (whole != null) {
            whole.leave();
        }
        seats.release();
    }

    /** Blocks for at least this long. {@code Thread.sleep} would round to milliseconds on Java 17. */
    public static void sleep(long micros) throws InterruptedException {
        long nanos = TimeUnit.MICROSECONDS.toNanos(micros);
        long start = System.nanoTime();
        for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
