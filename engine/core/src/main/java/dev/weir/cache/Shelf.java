package dev.weir.cache;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * What the cache needs of a shared store: values in bins of bounded size, leases, and a log of purges. Each call is
 * atomic, none blocks, and a future completes within a few seconds. All that it writes expires.
 */
public interface Shelf {

    /** Part of the name of all that is stored. It changes when old and new nodes would misread each other. */
    int FORMAT = 1;

    /** The log keeps at least this many labels. */
    int LOG_LENGTH = 10_000;

    /** How long the log outlives its last use, at most. */
    Duration LOG_LIFE = Duration.ofMinutes(10);

    /** What a value costs a bin beyond its length. */
    int OVERHEAD = 256;

    /** The value, or no bytes. */
    CompletableFuture<byte[]> get(String bin, String id);

    /** Stores a value, and drops the bin's oldest until it holds no more than {@code binBytes}. */
    CompletableFuture<Void> put(String bin, String id, byte[] value, long millis, long binBytes);

    /** Takes the lease on an id unless another holder has it. */
    CompletableFuture<Boolean> lease(String bin, String id, long holder, long millis);

    /** Gives the lease up if this holder still has it. */
    CompletableFuture<Void> release(String bin, String id, long holder);

    /**
     * Appends labels to the log, and reads it from {@code position} on, or whole if its epoch isn't {@code epoch}. A log
     * that is missing, or has lost writes and so ends before that position, first starts anew as {@code newEpoch}.
     *
     * @return the log's epoch, the position at which the labels start, and the labels
     */
    CompletableFuture<long[]> exchange(long epoch, long position, long newEpoch, long[] labels);

    /** A {@link dev.weir.store.shared.Backend} whose connection can carry a shelf. */
    interface Source {

        /** Its calls fail until the backend has connected. */
        Shelf shelf();
    }
}
