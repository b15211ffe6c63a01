package dev.weir.store.shared;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.store.Claim;
import dev.weir.store.OnFailure;
import dev.weir.store.Outcome;
import dev.weir.store.Store;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;

/** Decides as {@code on-failure} says, when the store doesn't. */
final class Fallback {
    private final Store local;
    private final Refusals refusals;
    private final Health health;
    private final IntSupplier nodes;
    private final LongAdder decisions = new LongAdder();

    Fallback(Store local, Refusals refusals, Health health, IntSupplier nodes) {
        this.local = local;
        this.refusals = refusals;
        this.health = health;
        this.nodes = nodes;
    }

    static void leaveUnread(Claim claim) {
        claim.source(Claim.Source.NONE);
        claim.set(0, 0, 0, 0, 0);
    }

    Outcome decide(Claim[] claims, long patience, boolean charge, long askedAt) {
        if (charge) {
            decisions.increment();
        }
        boolean unavailable = false;
        for (Claim claim : claims) {
            leaveUnread(claim);
            unavailable |= claim.counter().onFailure() == OnFailure.REFUSE;
        }
        if (unavailable) {
            return Outcome.UNAVAILABLE;
        }
        Claim[] kept = Arrays.stream(claims)
                .filter(claim -> claim.counter().onFailure() == OnFailure.LOCAL)
                .toArray(Claim[]::new);
        if (kept.length == 0) {
            return Outcome.ADMITTED;
        }
        boolean known = false;
        for (Claim claim : kept) {
            known |= refusals.recallInOutage(claim, health.lastReachable(askedAt));
        }
        Claim[] shares = Arrays.stream(kept).map(this::share).toArray(Claim[]::new);
        Outcome outcome = (charge && !known ? local.decide(shares, patience) : local.peek(shares)).join();
        for (int i = 0; i < kept.length; i++) {
            Claim share = shares[i];
            if (share.retryIn() >= kept[i].retryIn()) {
                kept[i].source(Claim.Source.FALLBACK);
                kept[i].set(share.retryIn(), share.delay(), share.remaining(), share.resetIn(), share.stamp());
            }
        }
        return known ? Outcome.REFUSED : outcome;
    }

    void refund(Claim claim) {
        Claim share = share(claim);
        share.set(0, 0, 0, 0, claim.stamp());
        local.refund(new Claim[] {share}).join();
    }

    void reset(Claim[] claims) {
        local.reset(claims).join();
    }

    Store local() {
        return local;
    }

    int nodes() {
        return nodes.getAsInt();
    }

    long decisions() {
        return decisions.sum();
    }

    long evictions() {
        return local.evictions();
    }

    /** A cost above the share takes all of it, so that a node can always let one request through. */
    private Claim share(Claim claim) {
        Meter meter = share(claim.meter().quota(), nodes.getAsInt()).meter();
        Quota quota = meter.quota();
        long cost = quota.algorithm().isRate() ? Math.min(claim.cost(), quota.burst()) : claim.cost();
        return new Claim(claim.counter(), meter, claim.key(), cost, claim.role());
    }

    private static Quota share(Quota quota, int nodes) {
        long permits = Math.max(1, quota.permits() / nodes);
        // A rate that was rounded down takes the burst with it, which then comes back no slower than the whole one.
        long burst = Math.max(1, Math.min(quota.burst() / nodes, quota.burst() * permits / quota.permits()));
        return new Quota(quota.algorithm(), permits, quota.window(), burst, quota.queues());
    }
}
