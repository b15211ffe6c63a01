package dev.weir.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** This node's slots, bounded in bytes. It never returns one that has expired or been purged. */
final class Memory {
    private final Cache<String, Held> slots;
    private final PurgeLog purges = new PurgeLog(0);
    private final LongSupplier clock;

    /** What fills in progress may still buffer. */
    private final AtomicLong spare;

    Memory(CacheSize size, LongSupplier clock) {
        this.clock = clock;
        spare = new AtomicLong(size.total());
        slots = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> clock.getAsLong() * 1000)
                .maximumWeight(size.total())
                .weigher((String id, Held held) -> held.slot.weight())
                .expireAfter(Expiry.writing((String id, Held held) ->
                        Duration.of(Math.max(0, held.slot.expires() - clock.getAsLong()), ChronoUnit.MICROS)))
                .build();
    }

    /** To be noted before a slot is made or fetched. */
    long position() {
        return purges.position();
    }

    @Nullable
    Slot get(String id) {
        Held held = slots.getIfPresent(id);
        if (held == null || isLive(held)) {
            return held == null ? null : held.slot;
        }
        slots.asMap().remove(id, held);
        return null;
    }

    /** Keeps the slot, unless it would displace a fresh response with a note or an older response. */
    void put(String id, Held held) {
        if (isLive(held)) {
            slots.asMap().merge(id, held, (old, given) -> outranks(old, given.slot) ? old : given);
        }
    }

    private boolean outranks(Held old, Slot slot) {
        if (!(old.slot instanceof Slot.Entry kept) || !isLive(old)) {
            return false;
        }
        return slot instanceof Slot.Entry entry
                ? kept.born() > entry.born()
                : !(slot instanceof Slot.Variants) && kept.freshUntil() > clock.getAsLong();
    }

    boolean isLive(Held held) {
        long position = purges.position();
        if (held.checked != position && held.slot instanceof Slot.Entry entry) {
            if (purges.purgedSince(held.checked, entry.labels())) {
                return false;
            }
            // Spares later hits the log's lock, and lets a response in use outlast any number of other purges.
            held.checked = position;
        }
        return held.slot.expires() > clock.getAsLong();
    }

    void purge(long label) {
        purges.add(label);
        if (label == PurgeLog.EVERYTHING) {
            slots.invalidateAll();
        }
    }

    boolean reserve(long bytes) {
        return spare.getAndUpdate(left -> left < bytes ? left : left - bytes) >= bytes;
    }

    void release(long bytes) {
        spare.addAndGet(bytes);
    }

    long bytes() {
        slots.cleanUp();
        return slots.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    /** A slot, and the position in the purge log up to which it is known to be live. */
    static final class Held {
        final Slot slot;
        private volatile long checked;

        Held(Slot slot, long position) {
            this.slot = slot;
            checked = position;
        }
    }
}
