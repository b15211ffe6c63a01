package dev.weir.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.cache.Flights.Flight;
import dev.weir.time.Pace;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Shares responses through the {@code cache-store}. Whatever goes wrong there, the node just fills for itself. */
@SuppressWarnings("FutureReturnValueIgnored") // the callbacks take the failures
final class Sharing {
    private static final int MAX_BINS = 256;

    private final Peers peers;
    private final Shelf shelf;
    private final Memory memory;
    private final LongSupplier clock;
    private final long timeout;
    private final long bins;
    private final long binBytes;

    Sharing(Peers peers, Memory memory, CacheSize size, Duration timeout, LongSupplier clock) {
        this.peers = peers;
        this.memory = memory;
        this.clock = clock;
        this.timeout = TimeUnit.MICROSECONDS.convert(timeout);
        shelf = peers.shelf;
        bins = Math.min(MAX_BINS, size.total() / (4L * size.response()));
        binBytes = size.total() / bins;
    }

    /** Asks for the flight's slot, or else for the right to fill it. What it finds goes into the memory. */
    CompletableFuture<Advice> ask(Flight flight, long patience, Pace pace) {
        if (!peers.isUp()) {
            return completedFuture(Advice.FILL);
        }
        CompletableFuture<Advice> advice = completedFuture(flight)
                .thenCompose(this::fetch)
                .thenCompose(found -> found ? completedFuture(Advice.LOOK) : lease(flight, patience))
                .exceptionally(failure -> {
                    peers.refused(failure);
                    return Advice.FILL;
                });
        return pace.until(advice, timeout).thenApply(inTime -> {
            if (!inTime) {
                peers.timedOut();
            }
            return advice.getNow(Advice.FILL);
        });
    }

    private CompletableFuture<Advice> lease(Flight flight, long patience) {
        flight.mayHoldLease = true;
        return shelf.lease(bin(flight.id), flight.id, flight.holder, patience / 1000)
                .thenCompose(granted -> {
                    if (!granted) {
                        return completedFuture(Advice.WAIT);
                    }
                    // The last holder may have finished between the fetch and the lease.
                    return fetch(flight).thenApply(found -> {
                        if (found || flight.ended.isDone()) {
                            release(flight);
                        }
                        return found ? Advice.LOOK : Advice.FILL;
                    });
                });
    }

    /** Tells whether what it found makes a fill needless. */
    private CompletableFuture<Boolean> fetch(Flight flight) {
        return shelf.get(bin(flight.id), flight.id).thenApply(bytes -> {
            Parcel parcel = Parcel.read(bytes);
            Memory.Held held = parcel == null ? null : peers.feed.unpack(parcel);
            if (held == null || !memory.isLive(held)) {
                return false;
            }
            memory.put(flight.id, held);
            if (held.slot instanceof Slot.Entry entry && entry.freshUntil() <= clock.getAsLong()) {
                return false;
            }
            flight.fetched = held;
            return true;
        });
    }

    /** Stores the slots in order, and only then lets another node fill. */
    void publish(Map<String, Memory.Held> slots, @Nullable Flight flight) {
        CompletableFuture<?> stored = completedFuture(slots);
        for (Map.Entry<String, Memory.Held> slot : slots.entrySet()) {
            stored = stored.thenCompose(previous -> put(slot.getKey(), slot.getValue()));
        }
        stored.whenComplete((nothing, failure) -> {
            if (failure != null) {
                peers.refused(failure);
            }
            if (flight != null && flight.mayHoldLease) {
                release(flight);
            }
        });
    }

    private CompletableFuture<?> put(String id, Memory.Held held) {
        Parcel parcel = peers.isUp() ? peers.feed.pack(held) : null;
        byte[] bytes = parcel == null ? new byte[0] : parcel.bytes();
        if (parcel == null || bytes.length + Shelf.OVERHEAD > binBytes || !memory.reserve(bytes.length)) {
            return completedFuture(id);
        }
        long millis = Math.max(1, (held.slot.expires() - clock.getAsLong()) / 1000);
        return completedFuture(bin(id))
                .thenCompose(bin -> shelf.put(bin, id, bytes, millis, binBytes))
                .whenComplete((nothing, failure) -> memory.release(bytes.length));
    }

    /** A lease that can't be given up runs out. */
    private void release(Flight flight) {
        shelf.release(bin(flight.id), flight.id, flight.holder);
    }

    private String bin(String id) {
        return HexFormat.fromHexDigits(id, 0, 4) % bins + "of" + bins;
    }

    enum Advice {
        /** Something was found: look again. */
        LOOK,
        /** Another node is filling. */
        WAIT,
        FILL
    }
}
