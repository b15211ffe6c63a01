package dev.weir.load;

import dev.weir.key.Key;
import dev.weir.rule.Concurrency;
import dev.weir.store.Counter;
import dev.weir.store.Outcome;
import dev.weir.time.Pace;
import dev.weir.time.Retry;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One rule's {@code concurrency} at work. A request first gets its turn on this node, in order, and then a lease from
 * the cluster if there is one. So only those at the front ask the store, however many wait.
 */
public final class ConcurrencyCap {
    private final Concurrency settings;
    private final Leases leases;
    private final @Nullable AdaptiveCap adaptive;
    private final Bulkhead bulkhead;
    private final Bulkhead spare;

    /** Takes over the requests at work and in the queue from {@code before}, the rule's cap until a reload. */
    public ConcurrencyCap(Concurrency settings, Leases leases, @Nullable ConcurrencyCap before) {
        this.settings = settings;
        this.leases = leases;
        if (before != null && before.settings.min() == settings.min() && before.settings.max() == settings.max()) {
            adaptive = before.adaptive;
        } else {
            adaptive = settings.min() < settings.max() ? new AdaptiveCap(settings.min(), settings.max()) : null;
        }
        bulkhead = before == null ? new Bulkhead() : before.bulkhead;
        bulkhead.resize(adaptive == null ? settings::max : adaptive::cap, settings.queue());
        spare = before == null ? new Bulkhead() : before.spare;
        spare.resize(() -> 1, settings.queue());
    }

    public int cap() {
        return adaptive == null ? settings.max() : adaptive.cap();
    }

    public int working() {
        return bulkhead.working();
    }

    public int waiting() {
        return bulkhead.waiting();
    }

    public CompletableFuture<Permit> acquire(Key key, Pace pace) {
        long start = System.nanoTime();
        return bulkhead.enter(key, settings.waitMicros(), pace).thenCompose(entered -> {
            Counter counter = settings.leases();
            if (!entered) {
                return CompletableFuture.completedFuture(refused(Outcome.REFUSED));
            }
            if (counter == null || !leases.areShared()) {
                return CompletableFuture.completedFuture(new Held(key, null));
            }
            long left = settings.queue() == 0 ? 0 : settings.waitMicros() - (System.nanoTime() - start) / 1000;
            return lease(key, leases.lease(counter, key), left, pace);
        });
    }

    /**
     * For a request that ought to be no work, such as a CORS preflight. If the cap refuses it, it gets the
     * key's one spare place on this node, so posing as such a request gains no more than that.
     */
    public CompletableFuture<Permit> acquireOrSpare(Key key, Pace pace) {
        return acquire(key, pace)
                .thenCompose(permit -> permit.outcome() != Outcome.REFUSED
                        ? CompletableFuture.completedFuture(permit)
                        : spare.enter(key, settings.waitMicros(), pace)
                                .thenApply(entered -> entered ? new Spare(spare, key) : permit));
    }

    private CompletableFuture<Permit> lease(Key key, Leases.Lease lease, long waitMicros, Pace pace) {
        return Retry.whileBusy(
                        lease.tryTake(pace),
                        () -> lease.tryTake(pace),
                        outcome -> outcome == Outcome.REFUSED,
                        waitMicros,
                        pace.room(),
                        pace)
                .<Permit>thenApply(outcome -> {
                    if (outcome != Outcome.ADMITTED) {
                        return refused(outcome);
                    }
                    lease.keep();
                    return new Held(key, lease);
                })
                .whenComplete((permit, failure) -> {
                    if (!(permit instanceof Held)) {
                        bulkhead.leave(key);
                    }
                });
    }

    private Permit refused(Outcome outcome) {
        return new Permit.Refused(outcome, settings.waitMicros());
    }

    private record Spare(Bulkhead place, Key key) implements Permit {
        @Override
        public Outcome outcome() {
            return Outcome.ADMITTED;
        }

        @Override
        public void finish(Work work) {
            cancel();
        }

        @Override
        public void cancel() {
            place.leave(key);
        }
    }

    private final class Held implements Permit {
        private final Key key;
        private final Leases.@Nullable Lease lease;
        private final long round = adaptive == null ? 0 : adaptive.started();

        Held(Key key, Leases.@Nullable Lease lease) {
            this.key = key;
            this.lease = lease;
        }

        @Override
        public Outcome outcome() {
            return Outcome.ADMITTED;
        }

        /** Client errors are quick however loaded the backend is, and anyone can cause them. */
        @Override
        public void finish(Work work) {
            release(work.status() / 100 == 4 ? -1 : work.micros());
        }

        @Override
        public void cancel() {
            release(-1);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // it only passes the turn on
        private void release(long latency) {
            if (adaptive != null) {
                adaptive.finished(round, latency);
            }
            if (lease == null) {
                bulkhead.leave(key);
            } else {
                // The next in line would otherwise ask the store before it has this lease back.
                lease.release().whenComplete((nothing, failure) -> bulkhead.leave(key));
            }
        }
    }
}
