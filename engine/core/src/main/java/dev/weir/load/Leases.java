package dev.weir.load;

import dev.weir.key.Key;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.time.Crew;
import dev.weir.time.Pace;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** This node's permits in a shared store. They are renewed while their work runs, and so expire if the node dies. */
@SuppressWarnings("FutureReturnValueIgnored") // a lost renewal or refund is what the expiry is for
public final class Leases implements AutoCloseable {
    private static final int RENEWALS_PER_LEASE = 3;

    private final Store store;
    private final SecureRandom ids = new SecureRandom();

    /** A request starts its thread, which must keep nothing of that request's application. */
    private final Crew crew = new Crew("weir-leases", (task, name) -> {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setContextClassLoader(Leases.class.getClassLoader());
        return thread;
    });

    /** Starts its thread with the first lease. */
    private final ScheduledThreadPoolExecutor renewer = new ScheduledThreadPoolExecutor(1, crew);

    public Leases(Store store) {
        this.store = store;
        renewer.setRemoveOnCancelPolicy(true);
    }

    boolean areShared() {
        return store.isShared();
    }

    Lease lease(Counter counter, Key key) {
        return new Lease(new Claim(counter, counter.meters().get(0), key, ids.nextLong() >>> 12, Claim.Role.RESERVE));
    }

    @Override
    public void close() {
        renewer.shutdownNow();
        crew.join();
    }

    final class Lease {
        private final Claim taken;
        private @Nullable Future<?> renewals;
        private boolean released;

        /** Its release waits for this, or a late renewal would bring the lease back. */
        private CompletableFuture<Claim> renewed;

        private Lease(Claim taken) {
            this.taken = taken;
            renewed = CompletableFuture.completedFuture(taken);
        }

        CompletableFuture<Outcome> tryTake(Pace pace) {
            return pace.after(store.decide(new Claim[] {taken}, 0));
        }

        synchronized void keep() {
            long period = taken.meter().quota().window().micros() / RENEWALS_PER_LEASE;
            renewals = renewer.scheduleAtFixedRate(this::renew, period, period, TimeUnit.MICROSECONDS);
        }

        /** Forced, because the work goes on whether or not an outage has cost it its place. */
        private synchronized void renew() {
            if (!released && renewed.isDone()) {
                Claim renewal = taken.again(taken.cost(), Claim.Role.FORCE);
                renewed = store.decide(new Claim[] {renewal}, 0).thenApply(outcome -> renewal);
            }
        }

        synchronized CompletableFuture<Void> release() {
            released = true;
            if (renewals != null) {
                renewals.cancel(false);
            }
            return renewed.thenCompose(last -> {
                if (last.source() != taken.source()) {
                    store.refund(new Claim[] {taken});
                }
                return store.refund(new Claim[] {last});
            });
        }
    }
}
