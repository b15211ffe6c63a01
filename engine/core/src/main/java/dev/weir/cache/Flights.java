package dev.weir.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The fills under way, one for each id. */
final class Flights {
    private static final int MAX_FLIGHTS = 20_000;

    private final ConcurrentMap<String, Flight> flights;
    private final LongSupplier clock;

    Flights(LongSupplier clock) {
        this.clock = clock;
        flights = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(MAX_FLIGHTS)
                .<String, Flight>build()
                .asMap();
    }

    /** Returns the flight that is under way for the same id, or else starts and returns this one. */
    Flight join(Flight flight) {
        long now = clock.getAsLong();
        return flights.merge(flight.id, flight, (current, next) -> current.deadline > now ? current : next);
    }

    /** Wakes those who wait, to look again. */
    void end(Flight flight) {
        flights.remove(flight.id, flight);
        flight.asked.complete(null);
        flight.ended.complete(null);
    }

    /** One attempt to get a response, from another node or from the application. */
    static final class Flight {
        final String id;

        /** Stands for this flight in a lease. */
        final long holder = ThreadLocalRandom.current().nextLong();

        /** Completes once the {@code cache-store} has had its say. */
        final CompletableFuture<@Nullable Void> asked = new CompletableFuture<>();

        final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

        /** When the next request takes over, so that a hung fill or a slow reader can't hold a URL for ever. */
        volatile long deadline;

        /** Set on asking, because a lease can be granted after the request has stopped waiting for it. */
        volatile boolean mayHoldLease;

        /** Handed straight to those who wait, because a full cache may not admit it. */
        volatile @Nullable Result result;

        /** Likewise, what the {@code cache-store} had under this very id. */
        volatile Memory.@Nullable Held fetched;

        Flight(String id, long deadline) {
            this.id = id;
            this.deadline = deadline;
        }
    }

    /** A response, which suits only those requests whose headers lead to the same id. */
    record Result(List<String> vary, String id, Memory.Held held) {}
}
