package dev.weir.store.shared;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.store.Claim;
import dev.weir.store.Outcome;
import dev.weir.store.shared.Operation.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One decision's way through the shards. It charges them one after another. At a refusal it gives back what it has, and
 * reads the shards that it didn't reach, since one of them may refuse for longer.
 *
 * <p>Replies race with the deadline. Whichever sets {@code verdict} first writes the claims. A charge that is confirmed
 * later stands if the request was let through, and is given back if not.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the callbacks take the failures
final class Decision {
    /** Keeps a hold, in microseconds, exact in a double. */
    private static final double LONGEST_QUEUE = 1e15;

    private final Cluster cluster;
    private final Claim[] claims;
    private final List<Part> parts;
    private final long patience;
    private final boolean charges;
    private final long askedAt = System.nanoTime();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

    /** The parts that the store has answered for. Those before {@code reserved} were charged. */
    private final List<Part> read = new ArrayList<>(1);

    private int reserved;
    private boolean refused;
    private volatile @Nullable Outcome verdict;

    Decision(Cluster cluster, Claim[] claims, List<Part> parts, long patience, boolean charges) {
        this.cluster = cluster;
        this.claims = claims;
        this.parts = parts;
        this.patience = patience;
        this.charges = charges;
    }

    CompletableFuture<Outcome> start() {
        if (charges) {
            charge(0);
        } else {
            finishAfter(new ArrayList<>(), 0);
        }
        cluster.deadlines().watch(outcome, this::finish);
        return outcome;
    }

    private void charge(int index) {
        Part part = parts.get(index);
        long hold = hold(part, index + 1 == parts.size());
        cluster.lanes()
                .send(part.shard(), new Operation(Kind.CHARGE, part.items(), patience, hold), this::isDecided)
                .whenComplete((nothing, failure) -> {
                    if (failure == null) {
                        charged(index);
                    } else {
                        finish();
                    }
                });
    }

    private long hold(Part part, boolean last) {
        long waits = part.provisionalFor();
        if (waits == Claim.FINAL) {
            return last ? 0 : cluster.hold();
        }
        return cluster.hold() + waits + (patience > 0 ? longestQueue() : 0);
    }

    /** A request sits out its place in a leaky bucket's queue before it goes on to the later stages. */
    private long longestQueue() {
        double longest = 0;
        for (Claim claim : claims) {
            Quota quota = claim.meter().quota();
            if (quota.queues()) {
                longest = Math.max(longest, (double) quota.window().micros() * quota.burst() / quota.permits());
            }
        }
        return (long) Math.min(longest, LONGEST_QUEUE);
    }

    private void charged(int index) {
        Part part = parts.get(index);
        boolean fits = part.fits(patience);
        if (!record(part, fits)) {
            if (fits) {
                giveBack(part);
            }
        } else if (parts.size() == 1 || (fits && index + 1 == parts.size())) {
            finish();
        } else if (fits) {
            charge(index + 1);
        } else {
            // The caller waits for this, or its next request could be refused for its own reservation.
            List<CompletableFuture<?>> pending = new ArrayList<>();
            parts.subList(0, index).forEach(earlier -> pending.add(giveBack(earlier)));
            finishAfter(pending, index + 1);
        }
    }

    private void finishAfter(List<CompletableFuture<?>> pending, int firstUnread) {
        for (Part part : parts.subList(firstUnread, parts.size())) {
            pending.add(cluster.lanes()
                    .send(part.shard(), part.operation(Kind.PEEK), this::isDecided)
                    .thenRun(() -> record(part, false)));
        }
        CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new))
                .whenComplete((nothing, failure) -> finish());
    }

    /** Returns false if the reply is too late. */
    private synchronized boolean record(Part part, boolean wasCharged) {
        if (isDecided()) {
            return false;
        }
        read.add(part);
        reserved += wasCharged ? 1 : 0;
        refused |= !part.fits(patience);
        return true;
    }

    private CompletableFuture<Void> giveBack(Part part) {
        List<Item> items = part.items().stream()
                .filter(item -> item.role() != Claim.Role.CHECK && (verdict != Outcome.ADMITTED || isLoan(item)))
                .toList();
        return items.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : cluster.lanes().send(part.shard(), new Operation(Kind.REFUND, items, 0, 0), () -> false);
    }

    /** The request will return these to the fallback that admitted it, and so never to the store. */
    private static boolean isLoan(Item item) {
        return item.role() == Claim.Role.RESERVE || item.meter().quota().algorithm() == Algorithm.LEASE;
    }

    private static long remainingAfterGiveBack(Item item) {
        Quota quota = item.meter().quota();
        long permits = quota.algorithm().isRate() ? item.cost() : 1;
        return item.role() == Claim.Role.CHECK ? item.remaining() : Math.min(quota.burst(), item.remaining() + permits);
    }

    private boolean isDecided() {
        return verdict != null;
    }

    private void finish() {
        Outcome result;
        int unreturned = 0;
        synchronized (this) {
            if (isDecided()) {
                return;
            }
            if (refused || read.size() == parts.size()) {
                result = fromStore();
            } else {
                cluster.health().missed();
                result = cluster.fallback().decide(claims, patience, charges, askedAt);
                unreturned = reserved;
            }
            verdict = result;
        }
        for (int i = 0; i < unreturned; i++) {
            giveBack(parts.get(i));
        }
        outcome.complete(result);
    }

    private Outcome fromStore() {
        for (Claim claim : claims) {
            Fallback.leaveUnread(claim);
        }
        for (int i = 0; i < read.size(); i++) {
            for (Item item : read.get(i).items()) {
                long remaining = refused && i < reserved ? remainingAfterGiveBack(item) : item.remaining();
                item.claim().source(Claim.Source.STORE);
                item.claim().set(item.retryIn(), item.delay(), remaining, item.resetIn(), item.stamp());
            }
        }
        if (charges && refused) {
            cluster.refusals().remember(read, askedAt);
        } else if (charges) {
            cluster.refusals().admitted(claims, askedAt);
        }
        return refused ? Outcome.REFUSED : Outcome.ADMITTED;
    }
}
