package dev.weir.cache;

import static dev.weir.time.Micros.SECOND;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.cache.Flights.Flight;
import dev.weir.request.Header;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Records one response, and settles what the cache and the waiting requests get from it. */
final class Fill implements Capture {
    /** How long it is remembered that a response failed or couldn't be stored. */
    static final long MEMORY = 30 * SECOND;

    private static final List<String> CONDITIONS = List.of("If-None-Match", "If-Modified-Since", "Range", "If-Range");

    private final Search search;
    private final ResponseCache cache;
    private final Snapshot request;

    /** Null if the last response couldn't be stored, so that nobody waits for this one. */
    private final @Nullable Flight flight;

    private final String forwarded;
    private final long position;
    private final Map<String, Memory.Held> kept = new LinkedHashMap<>();
    private @Nullable List<Header> front;
    private @Nullable Head head;
    private byte[] buffer = new byte[0];
    private int size;
    private boolean ended;

    Fill(Search search, @Nullable Flight flight, String forwarded) {
        this.search = search;
        this.flight = flight;
        this.forwarded = forwarded;
        cache = search.cache;
        request = search.request;
        position = cache.memory.position();
    }

    /** Leaves a capture that only marks the response as private, if it is for one owner. */
    synchronized Fill withoutStoring() {
        ended = true;
        return this;
    }

    @Override
    public synchronized List<String> begin(List<Header> headers) {
        front = List.copyOf(headers);
        return flight == null
                ? List.of()
                : CONDITIONS.stream().filter(n -> request.header(n) != null).toList();
    }

    @Override
    public synchronized Step head(int status, List<Header> headers) {
        if (front == null) {
            throw new IllegalStateException("begin must come before head");
        }
        Head given = new Head(status, front, headers, search.policy, cache.now());
        if (ended || head != null) {
            abandon();
            return new Edits(given.privacy().set(), head == null ? List.of(Fields.cacheStatus(forwarded)) : List.of());
        }
        head = given;
        boolean tooLarge = given.length().orElse(0) > cache.size.response();
        String objection = tooLarge ? "too-large" : given.objection();
        if (given.isFailure()) {
            Lookup.Answer stale = failed("fwd=stale; fwd-status=" + status);
            if (stale != null) {
                return stale;
            }
        } else if (!tooLarge && (status == 206 || status == 304 || status == 416)) {
            // This says nothing about the whole response.
            end();
        } else if (given.isClientError()) {
            clientError();
        } else if (objection != null) {
            unstorable();
        }
        Edits edits = objection == null ? given.additions() : given.privacy();
        List<Header> add = new ArrayList<>(edits.add());
        add.add(Fields.cacheStatus(objection == null ? forwarded : forwarded + "; detail=" + objection));
        return new Edits(edits.set(), add);
    }

    @Override
    public synchronized void write(ByteBuffer bytes) {
        if (ended || isHead()) {
            return;
        }
        long needed = (long) size + bytes.remaining();
        if (needed > cache.size.response()) {
            unstorable();
            return;
        }
        if (needed > buffer.length) {
            int capacity = (int) Math.min(cache.size.response(), Math.max(needed, 2L * buffer.length));
            if (!cache.memory.reserve(capacity - buffer.length)) {
                end();
                return;
            }
            buffer = Arrays.copyOf(buffer, capacity);
        }
        bytes.get(bytes.position(), buffer, size, bytes.remaining());
        size = (int) needed;
    }

    @Override
    public synchronized void complete(int status, List<Header> headers) {
        if (ended) {
            return;
        }
        if (head == null || head.status != status || !isWhole(head)) {
            fail();
        } else if (head.objection(headers) != null || head.born() + head.lifetime() + head.staleTime() <= cache.now()) {
            unstorable();
        } else {
            store(head, head.vary(headers));
        }
    }

    @Override
    public synchronized Lookup.@Nullable Answer fail() {
        if (!ended && head != null && head.status >= 400) {
            // The page is gone, though the container's words for that went unseen.
            unstorable();
        }
        return ended ? null : failed("fwd=stale; detail=failed");
    }

    @Override
    public synchronized Lookup.@Nullable Answer abandon() {
        if (ended) {
            return null;
        }
        end();
        return search.stored("hit; detail=refused");
    }

    private boolean isHead() {
        return request.method().equals("HEAD");
    }

    /** Whether the bytes are what the headers promise. A compressor in front can make them disagree. */
    private boolean isWhole(Head head) {
        boolean gzipped = size > 2 && buffer[0] == 0x1f && buffer[1] == (byte) 0x8b;
        return isHead() || (head.length().orElse(size) == size && (gzipped || !"gzip".equals(head.encoding())));
    }

    private void store(Head head, List<String> vary) {
        byte[] body = Arrays.copyOf(buffer, size);
        Edits stored = head.stored();
        List<Header> set = new ArrayList<>(stored.set());
        if (head.status != 204 && (!isHead() || head.length().isPresent())) {
            set.add(new Header("Content-Length", Long.toString(head.length().orElse(size))));
        }
        if (!isHead() && Fields.first(set, "ETag") == null) {
            // Weak, because a compressor in front may change the bytes.
            long hash = Hashing.xxh3_64().hashBytesToLong(body);
            set.add(new Header("ETag", "W/\"" + HexFormat.of().toHexDigits(hash) + '"'));
        }
        long[] labels = LongStream.concat(
                        cache.digests.allUrlLabels(request),
                        head.tags().stream().mapToLong(cache.digests::tagLabel))
                .toArray();
        long freshUntil = head.born() + head.lifetime();
        Slot entry = new Slot.Entry(
                head.status,
                new Edits(List.copyOf(set), List.copyOf(stored.add())),
                body,
                labels,
                head.born(),
                freshUntil,
                freshUntil + head.staleTime());
        String id = cache.digests.variant(search.resource, vary, request);
        Memory.Held held = keep(id, entry);
        if (!vary.isEmpty()) {
            keep(search.resource, new Slot.Variants(vary, cache.now() + search.policy.ttl + search.policy.stale));
        }
        if (flight != null) {
            flight.result = new Flights.Result(vary, id, held);
        }
        end();
    }

    /** One failure lets the next request try alone. A second stops requests from queueing for what may never come. */
    private Lookup.@Nullable Answer failed(String cacheStatus) {
        Lookup.Answer stale = search.stored(cacheStatus);
        if (stale == null) {
            long expires = cache.now() + MEMORY;
            note(cache.memory.get(search.id) == null ? new Slot.Failed(expires) : new Slot.Unstorable(expires));
        }
        end();
        return stale;
    }

    /** Anyone can send a bad request, so it displaces no response, here or in the shared store. */
    private void clientError() {
        Slot slot = cache.memory.get(search.id);
        if (!(slot instanceof Slot.Entry || slot instanceof Slot.Variants)) {
            cache.memory.put(search.id, new Memory.Held(new Slot.Unstorable(cache.now() + MEMORY), position));
        }
        end();
    }

    private void unstorable() {
        note(new Slot.Unstorable(cache.now() + MEMORY));
        end();
    }

    private void note(Slot note) {
        if (!(cache.memory.get(search.id) instanceof Slot.Variants)) {
            keep(search.id, note);
        }
    }

    private Memory.Held keep(String id, Slot slot) {
        Memory.Held held = new Memory.Held(slot, position);
        cache.memory.put(id, held);
        // Only the lease's holder may tell the others to drop what they share.
        if (!(slot instanceof Slot.Failed) && (flight != null || !(slot instanceof Slot.Unstorable))) {
            kept.put(id, held);
        }
        return held;
    }

    private void end() {
        ended = true;
        cache.memory.release(buffer.length);
        buffer = new byte[0];
        if (cache.sharing != null) {
            cache.sharing.publish(kept, flight);
        }
        if (flight != null) {
            cache.flights.end(flight);
        }
    }
}
