package dev.weir.cache;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * This node's copy of the shared purge log, and its own purges that are not in that yet. Nodes poll the log instead of
 * listening for messages, so one that was cut off learns what it missed, or else that it can't know.
 */
final class PurgeFeed {
    private final Memory memory;
    private final Set<Long> waiting = new HashSet<>();
    private final Set<Long> sent = new HashSet<>();
    private long epoch;
    private PurgeLog log = new PurgeLog(0);

    // Counts of this node's purges. Under a steady flow of them, the two sets may never be empty.
    private long made;
    private long dispatched;
    private long acknowledged;

    PurgeFeed(Memory memory) {
        this.memory = memory;
    }

    /** Takes effect here at once. */
    synchronized void purge(long label) {
        memory.purge(label);
        waiting.add(label);
        made++;
        bound();
    }

    private void bound() {
        if (waiting.size() > Shelf.LOG_LENGTH) {
            waiting.clear();
            waiting.add(PurgeLog.EVERYTHING);
        }
    }

    synchronized boolean hasUnsent() {
        return !waiting.isEmpty() || !sent.isEmpty();
    }

    /** Returns whether the shared log has, within this time, all the purges that were made here so far. */
    synchronized boolean awaitLogged(Duration patience) throws InterruptedException {
        long wanted = made;
        long deadline = System.nanoTime() + patience.toNanos();
        while (acknowledged < wanted) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    /** Sends again what wasn't acknowledged: a purge that is logged twice does no harm. One thread calls it. */
    CompletableFuture<long[]> send(Shelf shelf) {
        long[] labels;
        long known;
        long position;
        synchronized (this) {
            waiting.addAll(sent);
            bound();
            sent.clear();
            sent.addAll(waiting);
            waiting.clear();
            labels = sent.stream().mapToLong(Long::longValue).toArray();
            dispatched = made;
            known = epoch;
            position = log.position();
        }
        return shelf.exchange(known, position, ThreadLocalRandom.current().nextLong() | 1, labels);
    }

    /** Takes the reply to the last {@link #send}, which ends with the labels that were sent. */
    synchronized void receive(long[] reply) {
        if (reply[0] != epoch || reply[1] != log.position()) {
            memory.purge(PurgeLog.EVERYTHING);
            epoch = reply[0];
            log = new PurgeLog(reply[1]);
        }
        for (int i = 2; i < reply.length; i++) {
            if (i < reply.length - sent.size()) {
                memory.purge(reply[i]);
            }
            log.add(reply[i]);
        }
        sent.clear();
        acknowledged = dispatched;
        notifyAll();
    }

    /** A slot that has survived all purges seen here is live up to this node's place in the log. */
    synchronized @Nullable Parcel pack(Memory.Held held) {
        return memory.isLive(held) ? new Parcel(held.slot, epoch, log.position()) : null;
    }

    /** Null if it has been purged. Purges that this node has yet to see will find it in the memory. */
    synchronized Memory.@Nullable Held unpack(Parcel parcel) {
        long[] labels = parcel.slot() instanceof Slot.Entry entry ? entry.labels() : new long[0];
        boolean purged = parcel.epoch() != epoch
                || log.purgedSince(parcel.position(), labels)
                || isUnsent(PurgeLog.EVERYTHING)
                || Arrays.stream(labels).anyMatch(this::isUnsent);
        return purged ? null : new Memory.Held(parcel.slot(), memory.position());
    }

    private boolean isUnsent(long label) {
        return waiting.contains(label) || sent.contains(label);
    }
}
