package dev.weir.store.shared;

import dev.weir.algorithm.Algorithm;
import dev.weir.key.KeyHasher;
import dev.weir.store.Claim;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the store said when it refused, so that a flood doesn't reach it.
 *
 * <p>A note is trusted for under a second. That is how a reset or a refund on another node gets here, with no message
 * that could be lost. Notes are also kept for the claims that fit beside a refused one, because an answer tells the
 * longest wait of all. The table has a fixed size, and is read without a lock.
 */
final class Refusals {
    static final long TRUST = 750_000_000;

    /** How soon a reset must hold on every node. */
    private static final long RESET_REACH = 1_000_000_000;

    /** How often a note lets a request through to the store for a more exact answer than the notes can give. */
    static final int QUESTIONS = 8;

    static final int SLOTS = 1 << 16;
    private static final int WAYS = 4;

    private final AtomicReferenceArray<@Nullable Note> notes = new AtomicReferenceArray<>(SLOTS);
    private final KeyHasher hasher = new KeyHasher();
    private final LongSupplier nanos;

    Refusals(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** If the claims are known to be refused, fills in their readings and returns true. */
    boolean recall(Claim[] claims) {
        long now = nanos.getAsLong();
        Note refusing = null;
        boolean exact = true;
        for (Claim claim : claims) {
            Note note = find(hash(claim));
            if (note == null || now - note.askedAt > TRUST || !note.answers(claim, now)) {
                Fallback.leaveUnread(claim);
                exact = false;
            } else {
                note.fill(claim, now);
                if (note.refuses(now)) {
                    refusing = note;
                    // Permits may be coming back that are too few for this cost.
                    exact &= note.cost == 1;
                }
            }
        }
        return refusing != null && (exact || !refusing.allowsQuestion());
    }

    /**
     * With nobody to ask, a refusal holds for as long as the store said. But not one that had lain unused while the store
     * was there, since the key may have been reset meanwhile.
     *
     * @param lastReachable when the store could last have been asked
     */
    boolean recallInOutage(Claim claim, long lastReachable) {
        long now = nanos.getAsLong();
        Note note = find(hash(claim));
        if (note == null || !note.refuses(now) || !note.isFor(claim) || Note.cost(claim) < note.cost) {
            return false;
        }
        if (lastReachable - note.unchallengedAt > RESET_REACH) {
            return false;
        }
        note.unchallengedAt = now;
        note.fill(claim, now);
        return true;
    }

    /** Takes a refused decision, whose claims have their readings. */
    void remember(List<Part> parts, long askedAt) {
        boolean firm = false;
        for (Part part : parts) {
            for (Item item : part.items()) {
                firm |= item.retryIn() > 0 && !item.unsettled() && Note.canSpeakFor(item.claim());
            }
        }
        if (!firm) {
            return;
        }
        long now = nanos.getAsLong();
        for (Part part : parts) {
            for (Item item : part.items()) {
                boolean doubtful = item.retryIn() > 0 && item.unsettled();
                if (Note.canSpeakFor(item.claim())) {
                    put(new Note(hash(item.claim()), doubtful ? null : item.claim(), askedAt, now));
                }
            }
        }
    }

    /** Drops the notes that an admission has made old, and notes a ban that it has begun. */
    void admitted(Claim[] claims, long askedAt) {
        for (Claim claim : claims) {
            Note note = find(hash(claim));
            if (claim.meter().quota().algorithm() == Algorithm.BAN && claim.role() == Claim.Role.TAKE) {
                Claim banned = claim.again(1, Claim.Role.CHECK);
                banned.set(claim.resetIn(), 0, 0, claim.resetIn(), 0);
                put(new Note(hash(claim), banned, askedAt, nanos.getAsLong()));
            } else if (note != null && !note.isBlank()) {
                put(new Note(note.hash, null, askedAt, askedAt));
            }
        }
    }

    /** Leaves a blank note, which keeps out the refusals that are still on their way. */
    void forget(Claim claim) {
        long now = nanos.getAsLong();
        put(new Note(hash(claim), null, now, now));
    }

    private @Nullable Note find(long hash) {
        int first = firstSlot(hash);
        for (int slot = first; slot < first + WAYS; slot++) {
            Note note = notes.get(slot);
            if (note == null || note.hash == hash) {
                return note;
            }
        }
        return null;
    }

    private synchronized void put(Note note) {
        int first = firstSlot(note.hash);
        int oldest = first;
        long greatestAge = Long.MIN_VALUE;
        for (int slot = first; slot < first + WAYS; slot++) {
            Note other = notes.get(slot);
            if (other == null || other.hash == note.hash) {
                if (other == null || note.askedAt - other.askedAt >= 0) {
                    notes.set(slot, note.following(other));
                }
                return;
            }
            if (note.askedAt - other.askedAt > greatestAge) {
                greatestAge = note.askedAt - other.askedAt;
                oldest = slot;
            }
        }
        notes.set(oldest, note);
    }

    private static int firstSlot(long hash) {
        return (int) hash & (SLOTS - WAYS);
    }

    private long hash(Claim claim) {
        return hasher.hash(claim.key()) + claim.counter().index() * 0x9E3779B97F4A7C15L;
    }
}
