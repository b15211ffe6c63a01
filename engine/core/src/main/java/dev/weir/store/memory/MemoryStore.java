package dev.weir.store.memory;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Reading;
import dev.weir.key.Key;
import dev.weir.key.KeyHasher;
import dev.weir.report.Report;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps counters in this JVM. Every future that it returns is already complete. */
public final class MemoryStore implements Store {
    /*
     * Each counter has a table of flat arrays. A key is known only by a 64-bit hash, from a universal family with a
     * random seed: no key is kept, a long one takes no more room, and nobody can choose keys that collide.
     *
     * A decision locks one slot for each claim, reads them all, then charges all or none. The lock is a bit beside the
     * state, so threads on different keys share no cache line. A thread never waits while it holds a slot: if the
     * next one is busy or missing it lets go of all, waits or inserts, and starts again. That rules out deadlock, also
     * with the rebuilds that tables grow and evict by.
     */

    public static final long DEFAULT_BYTES = 64L << 20;

    private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);
    private static final long[] UNUSED = new long[Meter.WORDS];

    /** A rule that a reload drops by mistake, and the next brings back within this time, has lost nothing unless memory is short. */
    private static final long KEPT_AFTER_REMOVAL = 600_000_000;

    /** By counter index. It is replaced, never changed, and has gaps where rules were removed. */
    private volatile @Nullable Table[] tables = new Table[0];

    private final Budget budget;
    private final LongSupplier clock;
    private final KeyHasher hasher = new KeyHasher();

    /**
     * Opens an empty store.
     *
     * @throws IllegalArgumentException if the counters can't work within {@code maxBytes}
     */
    public MemoryStore(StoreContext context, long maxBytes) {
        clock = context.clock();
        budget = new Budget(maxBytes, context.log());
        adopt(context.counters());
    }

    @Override
    public synchronized void adopt(List<Counter> counters) {
        counters.forEach(counter -> budget.requireRoomFor(counter.rule(), Table.maxWords(counter) * Long.BYTES));
        budget.requireRoomFor(counters.size());
        long now = clock.getAsLong();
        all().forEach(table -> table.removedAt = Math.min(table.removedAt, now));
        List<Counter> added = new ArrayList<>();
        for (Counter counter : counters) {
            Table table = counter.index() < tables.length ? tables[counter.index()] : null;
            if (table == null) {
                added.add(counter);
            } else {
                table.adopt(counter, now);
            }
        }
        dropRemovedBefore(now - KEPT_AFTER_REMOVAL);
        if (!divide(added.size())) {
            dropRemovedBefore(Long.MAX_VALUE);
            divide(added.size());
            all().forEach(table -> table.keepWithinBudget(now));
        }
        add(added);
    }

    /** Returns whether all tables fit, with so many more. */
    private boolean divide(int more) {
        boolean roomy = budget.divideAmong(all().size() + more);
        all().forEach(table -> table.account(0));
        return roomy && !budget.isOverdrawn();
    }

    private void dropRemovedBefore(long time) {
        @Nullable Table[] next = tables.clone();
        for (int i = 0; i < next.length; i++) {
            Table table = next[i];
            if (table != null && table.removedAt < time) {
                table.account(-table.bytes());
                next[i] = null;
            }
        }
        tables = next;
    }

    private void add(List<Counter> counters) {
        int length =
                counters.stream().mapToInt(counter -> counter.index() + 1).max().orElse(0);
        @Nullable Table[] next = Arrays.copyOf(tables, Math.max(tables.length, length));
        counters.forEach(counter -> next[counter.index()] = new Table(counter, budget, this::all));
        tables = next;
    }

    private List<Table> all() {
        return Arrays.stream(tables).filter(Objects::nonNull).toList();
    }

    @Override
    public CompletableFuture<Outcome> decide(Claim[] claims, long patience) {
        return decide(claims, patience, true);
    }

    @Override
    public CompletableFuture<Outcome> peek(Claim[] claims) {
        return decide(claims, 0, false);
    }

    private CompletableFuture<Outcome> decide(Claim[] claims, long patience, boolean charge) {
        long hash = hasher.hash(claims[0].key());
        if (claims.length > 1) {
            prefetch(claims, hash);
        }
        for (int attempt = 0; ; attempt++) {
            long now = clock.getAsLong();
            Step step = decideFrom(0, hash, true, claims, now, patience, charge);
            if (step == Step.FITS || step == Step.REFUSED) {
                return (step == Step.FITS ? Outcome.ADMITTED : Outcome.REFUSED).now();
            }
            if (step == Step.BUSY) {
                Segment.backOff(attempt);
            } else {
                makeRoom(claims, step, now);
            }
            if (step == Step.GREW) {
                return Outcome.ADMITTED.now();
            }
        }
    }

    /**
     * Decides a lone {@link Claim.Role#TAKE} with no patience. It takes the claim in pieces, since making one costs a
     * third of such a decision.
     *
     * @return null, with nothing charged, for a new key; {@link #decide} makes room for it
     */
    public @Nullable Outcome decideAlone(
            Counter counter, Meter meter, Key.Kind kind, String value, long cost, Reading reading) {
        long hash = hasher.hash(kind, value);
        Table table = table(counter);
        Segment segment = table.segment(hash);
        long now = clock.getAsLong();
        int slot = segment.tryLock(hash);
        for (int attempt = 0; slot == Segment.BUSY; attempt++) {
            Segment.backOff(attempt);
            segment = table.segment(hash);
            now = clock.getAsLong();
            slot = segment.tryLock(hash);
        }
        if (slot == Segment.ABSENT) {
            return null;
        }
        boolean grew;
        try {
            meter.read(segment.state(slot), segment.offset(slot), now, cost, reading);
            if (!reading.fits(0)) {
                noteRefusal(reading, segment, slot);
                return Outcome.REFUSED;
            }
            grew = charge(table, meter, cost, reading, segment, slot, now);
        } finally {
            segment.unlock(slot);
        }
        if (grew) {
            table.keepWithinBudget(now);
        }
        return Outcome.ADMITTED;
    }

    /** Taking a lock waits for all reads before it, so without this a key's cache misses would come one by one. */
    @SuppressWarnings("ReferenceEquality") // a rule's windows share one key object
    private void prefetch(Claim[] claims, long hash) {
        Key key = claims[0].key();
        long sum = 0;
        for (int i = 0; i < claims.length && claims[i].key() == key; i++) {
            sum += table(claims[i]).segment(hash).touchSlot(hash);
        }
        for (int i = 0; i < claims.length && claims[i].key() == key; i++) {
            sum += table(claims[i]).segment(hash).touchLog(hash);
        }
        if (sum == hash) {
            // Next to never, but the compiler must now keep the reads.
            Thread.onSpinWait();
        }
    }

    private void makeRoom(Claim[] claims, Step step, long now) {
        for (Claim claim : claims) {
            if (step == Step.GREW) {
                table(claim).keepWithinBudget(now);
            } else if (claim.role() != Claim.Role.CHECK) {
                table(claim).insert(hasher.hash(claim.key()), now);
            }
        }
    }

    /** Decides from claim {@code i} on, while the calls above this one hold the earlier claims' slots. */
    private Step decideFrom(int i, long hash, boolean fits, Claim[] claims, long now, long patience, boolean charge) {
        Claim claim = claims[i];
        Segment segment = table(claim).segment(hash);
        int slot = segment.tryLock(hash);
        if (slot == Segment.BUSY) {
            return Step.BUSY;
        }
        if (slot == Segment.ABSENT) {
            if (fits && charge && claim.role() != Claim.Role.CHECK) {
                return Step.ABSENT;
            }
            claim.meter().read(UNUSED, 0, now, claim.cost(), claim);
            return decideAfter(i, hash, fits, claims, now, patience, charge);
        }
        try {
            claim.meter().read(segment.state(slot), segment.offset(slot), now, claim.cost(), claim);
            Step step = decideAfter(i, hash, fits && claim.fits(patience), claims, now, patience, charge);
            return charge ? book(claim, step, segment, slot, now) : step;
        } finally {
            segment.unlock(slot);
        }
    }

    /** Writes the decision into one claim's locked slot. */
    private Step book(Claim claim, Step step, Segment segment, int slot, long now) {
        boolean admitted = step == Step.FITS || step == Step.GREW;
        if (!admitted || claim.role() == Claim.Role.CHECK) {
            noteRefusal(claim, segment, slot);
            return step;
        }
        return charge(table(claim), claim.meter(), claim.cost(), claim, segment, slot, now) ? Step.GREW : step;
    }

    private static void noteRefusal(Reading reading, Segment segment, int slot) {
        if (reading.retryIn() > 0) {
            segment.markRefused(slot, true);
        }
    }

    /** Returns whether the state moved to another array. */
    private static boolean charge(
            Table table, Meter meter, long cost, Reading reading, Segment segment, int slot, long now) {
        segment.markRefused(slot, false);
        long[] state = segment.state(slot);
        long[] charged = meter.charge(state, segment.offset(slot), now, cost, reading);
        if (charged != state) {
            table.account(segment.replace(slot, charged));
        }
        return charged != state;
    }

    @SuppressWarnings("ReferenceEquality") // a rule's windows share one key object
    private Step decideAfter(int i, long hash, boolean fits, Claim[] claims, long now, long patience, boolean charge) {
        if (i + 1 == claims.length) {
            return fits ? Step.FITS : Step.REFUSED;
        }
        Key next = claims[i + 1].key();
        return decideFrom(
                i + 1, next == claims[i].key() ? hash : hasher.hash(next), fits, claims, now, patience, charge);
    }

    @Override
    public CompletableFuture<Void> refund(Claim[] claims) {
        for (Claim claim : claims) {
            if (claim.role() == Claim.Role.CHECK) {
                continue;
            }
            table(claim)
                    .update(
                            hasher.hash(claim.key()),
                            (segment, slot) -> claim.meter()
                                    .refund(segment.state(slot), segment.offset(slot), claim.cost(), claim.stamp()));
        }
        return DONE;
    }

    @Override
    public CompletableFuture<Void> reset(Claim[] claims) {
        for (Claim claim : claims) {
            table(claim).update(hasher.hash(claim.key()), Segment::clear);
        }
        return DONE;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public long evictions() {
        return budget.evictions();
    }

    /** The heap that the tables take. */
    long bytes() {
        return all().stream().mapToLong(Table::bytes).sum();
    }

    @Override
    public Report.Store status() {
        return new Report.Store("memory", true, "", 1, 0, 0, 0, evictions(), bytes());
    }

    @Override
    public void close() {}

    private Table table(Claim claim) {
        return table(claim.counter());
    }

    private Table table(Counter counter) {
        Table table = tables[counter.index()];
        return table == null ? revive(counter) : table;
    }

    /** For a request that has outlived its rule's table. */
    private synchronized Table revive(Counter counter) {
        if (tables[counter.index()] == null) {
            add(List.of(counter));
        }
        return table(counter);
    }

    private enum Step {
        FITS,
        /** Fits, and a state moved to another array, which may have overdrawn the budget. */
        GREW,
        REFUSED,
        BUSY,
        ABSENT
    }
}
