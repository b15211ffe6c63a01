package dev.weir.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.cache.Flights.Flight;
import dev.weir.cache.Sharing.Advice;
import dev.weir.time.Pace;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One request's way to a response: look, then lead a fill or wait for another's, and look again. */
final class Search {
    private static final long SHORTEST_POLL = 100_000;
    private static final int MAX_POLLS = 100;

    /** Two are enough, for the variants and then the response, unless the memory is too full to keep either. */
    private static final int MAX_FETCHES = 4;

    final ResponseCache cache;
    final Snapshot request;
    final CachePolicy policy;
    final String resource;
    private final Asker asker;
    private final Pace pace;
    private long deadline;
    private boolean seated;
    private int fetches;

    /** Where the latest look led. */
    String id;

    Search(ResponseCache cache, Snapshot request, CachePolicy policy, Asker asker, Pace pace) {
        this.cache = cache;
        this.request = request;
        this.policy = policy;
        this.asker = asker;
        this.pace = pace;
        resource = cache.digests.resource(request.method(), request, policy, asker);
        id = resource;
        deadline = cache.now() + policy.patience;
    }

    CompletableFuture<Lookup> start() {
        // The answer to a GET serves a HEAD too, but never the other way round.
        if (request.method().equals("HEAD")
                && fresh(find(cache.digests.resource("GET", request, policy, asker))) instanceof Lookup.Answer hit) {
            return completedFuture(hit);
        }
        return look().whenComplete((lookup, failure) -> {
            if (seated) {
                pace.room().leave();
            }
        });
    }

    private CompletableFuture<Lookup> look() {
        Slot slot = find(resource);
        Lookup hit = fresh(slot);
        if (hit != null) {
            return completedFuture(hit);
        }
        Directives asked = new Directives(Fields.members(request.headers(Directives.HEADER)));
        if (asked.hasAny("no-store", "only-if-cached")) {
            return completedFuture(withoutFilling(asked));
        }
        if (slot instanceof Slot.Unstorable) {
            return completedFuture(new Lookup.Miss(new Fill(this, null, forwarded(slot))));
        }
        Flight mine = new Flight(id, cache.now() + policy.patience);
        Flight flight = cache.flights.join(mine);
        return flight == mine ? lead(flight) : follow(flight);
    }

    private CompletableFuture<Lookup> lead(Flight flight) {
        // Another flight may have ended between the look and the start of this one.
        Slot slot = find(resource);
        if (!id.equals(flight.id) || slot instanceof Slot.Unstorable || fresh(slot) != null) {
            cache.flights.end(flight);
            return look();
        }
        CompletableFuture<Advice> asking = cache.sharing == null || fetches >= MAX_FETCHES
                ? completedFuture(Advice.FILL)
                : cache.sharing.ask(flight, policy.patience, pace);
        return asking.exceptionally(failure -> Advice.FILL).thenCompose(advice -> proceed(flight, advice));
    }

    private CompletableFuture<Lookup> proceed(Flight flight, Advice advice) {
        if (advice == Advice.LOOK) {
            fetches++;
            cache.flights.end(flight);
            return resume(flight);
        }
        if (advice == Advice.WAIT) {
            // Nobody here will end this flight. When it runs out, one of those who wait asks again.
            flight.deadline = cache.now() + Math.max(SHORTEST_POLL, policy.patience / MAX_POLLS);
            flight.asked.complete(null);
            return await(flight);
        }
        flight.asked.complete(null);
        return completedFuture(new Lookup.Miss(new Fill(this, flight, forwarded(cache.memory.get(id)))));
    }

    private CompletableFuture<Lookup> follow(Flight flight) {
        // The store's answer is waited for without a seat, as for a limit, but not by those who have a stale copy.
        return flight.asked.isDone() || cache.memory.get(id) instanceof Slot.Entry
                ? await(flight)
                : pace.after(flight.asked).thenCompose(asked -> await(flight));
    }

    private CompletableFuture<Lookup> await(Flight flight) {
        if (flight.ended.isDone()) {
            return resume(flight);
        }
        Lookup stale = stored("hit; detail=refreshing");
        if (stale != null) {
            return completedFuture(stale);
        }
        long now = cache.now();
        seated = seated || pace.room().tryEnter();
        if (now >= deadline || !seated) {
            return completedFuture(new Lookup.Busy(Fields.cacheStatus("detail=busy"), 1));
        }
        long left = deadline - now;
        long wait = Math.min(left, Math.max(0, flight.deadline - now));
        return pace.until(flight.ended, wait).thenCompose(ended -> {
            if (!ended) {
                // Counts the wait in full even if the clock disagrees, or the thread was interrupted.
                deadline = Math.min(deadline, cache.now() + left - wait);
            }
            return resume(flight);
        });
    }

    private CompletableFuture<Lookup> resume(Flight flight) {
        Flights.Result result = flight.result;
        Memory.Held held = result != null
                        && cache.digests
                                .variant(resource, result.vary(), request)
                                .equals(result.id())
                ? result.held()
                : flight.fetched;
        Lookup answer = held != null && cache.memory.isLive(held) ? fresh(held.slot) : null;
        return answer == null ? look() : completedFuture(answer);
    }

    /** RFC 9111 forbids storing the response to the one directive, and calling the application for the other. */
    private Lookup withoutFilling(Directives asked) {
        Lookup stale = stored("hit");
        if (stale != null) {
            return stale;
        }
        if (!asked.hasAny("only-if-cached")) {
            return new Lookup.Miss(new Fill(this, null, "fwd=bypass; detail=no-store").withoutStoring());
        }
        Edits headers = new Edits(List.of(), List.of(Fields.cacheStatus("detail=only-if-cached")));
        return new Lookup.Answer(504, headers, ByteBuffer.allocate(0));
    }

    private @Nullable Slot find(String start) {
        id = start;
        Slot slot = cache.memory.get(id);
        if (slot instanceof Slot.Variants variants) {
            id = cache.digests.variant(start, variants.vary(), request);
            return cache.memory.get(id);
        }
        return slot;
    }

    private @Nullable Lookup fresh(@Nullable Slot slot) {
        long now = cache.now();
        return slot instanceof Slot.Entry entry && entry.freshUntil() > now
                ? Replay.answer(entry, request, now, seated ? "fwd=miss; collapsed" : "hit")
                : null;
    }

    /** The stored response, stale or not, as long as it is neither purged nor past its {@code stale} time. */
    Lookup.@Nullable Answer stored(String cacheStatus) {
        return cache.memory.get(id) instanceof Slot.Entry entry
                ? Replay.answer(entry, request, cache.now(), cacheStatus)
                : null;
    }

    private String forwarded(@Nullable Slot slot) {
        if (slot instanceof Slot.Entry) {
            return "fwd=stale";
        }
        return id.equals(resource) ? "fwd=uri-miss" : "fwd=vary-miss";
    }
}
