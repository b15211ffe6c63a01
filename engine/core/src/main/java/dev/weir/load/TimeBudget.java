package dev.weir.load;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.key.Key;
import dev.weir.rule.Budget;
import dev.weir.store.Claim;
import dev.weir.store.Claim.Role;
import dev.weir.store.Claims;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import dev.weir.time.Pace;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One rule's {@code budget} at work. A request is admitted while its key has any time left. It reserves as much as the
 * rule's slowest recent request took, so that a parallel burst can't run far past the budget, and is charged its true
 * time at the end.
 */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a settlement, and the store reports its failures
public final class TimeBudget {
    /** An estimate stays between these parts of the budget, so from 4 to 16 requests of an idle key run at once. */
    private static final int LEAST_PARALLEL = 4;

    private static final int MOST_PARALLEL = 16;

    private final Budget budget;
    private final Store store;
    private final LongSupplier clock;
    private final Meter meter;
    private final Quota quota;
    private long slowest;
    private long slowestBefore;
    private long periodEnd;

    /** Starts from the estimate of {@code before}, the rule's budget until a reload. */
    public TimeBudget(Budget budget, Store store, LongSupplier clock, @Nullable TimeBudget before) {
        this.budget = budget;
        this.store = store;
        this.clock = clock;
        meter = budget.spent().meters().get(0);
        quota = meter.quota();
        slowest = before == null ? 0 : before.slowestKnown();
    }

    public CompletableFuture<Permit> acquire(Key key, Pace pace) {
        long estimate = estimate();
        // With this much more room, the estimate fits exactly if one unit fits the budget.
        Meter stretched = Quota.of(quota.algorithm(), quota.permits() + estimate - 1, quota.window())
                .meter();
        Claim spent = new Claim(budget.spent(), meter, key, 1, Role.CHECK);
        Claim reserved = new Claim(budget.committed(), stretched, key, estimate, Role.RESERVE);
        Claim[] claims = {spent, reserved};
        return Turns.take(store, claims, pace.room().corner(), pace)
                .thenApply(outcome -> outcome == Outcome.ADMITTED
                        ? new Held(spent, reserved)
                        : new Permit.Refused(outcome, Claims.isBusy(claims) ? 0 : Claims.retryIn(claims)));
    }

    private synchronized long slowestKnown() {
        return Math.max(slowest, slowestBefore);
    }

    private long estimate() {
        long known = slowestKnown();
        long most = quota.permits() / LEAST_PARALLEL;
        return known == 0 ? most : Math.max(quota.permits() / MOST_PARALLEL, Math.min(known, most));
    }

    /** Keeps the slowest of one to two windows. An average could be talked down with cheap requests. */
    private synchronized void observe(long units) {
        long now = clock.getAsLong();
        if (now >= periodEnd) {
            periodEnd = now + quota.window().micros();
            slowestBefore = slowest;
            slowest = 0;
        }
        slowest = Math.max(slowest, units);
    }

    private final class Held implements Permit {
        private final Claim spent;
        private final Claim reserved;

        Held(Claim spent, Claim reserved) {
            this.spent = spent;
            this.reserved = reserved;
        }

        @Override
        public Outcome outcome() {
            return Outcome.ADMITTED;
        }

        @Override
        public void finish(Work work) {
            long rounded = Math.round((double) work.costMicros() / Budget.UNIT_MICROS);
            long units = Math.max(1, Math.min(rounded, quota.permits()));
            observe(units);
            // Charged before the estimate goes back, so that the key is never seen with neither.
            store.decide(new Claim[] {spent.again(units, Role.FORCE), reserved.again(units, Role.FORCE)}, 0)
                    .thenRun(this::cancel);
        }

        @Override
        public void cancel() {
            store.refund(new Claim[] {reserved});
        }
    }
}
