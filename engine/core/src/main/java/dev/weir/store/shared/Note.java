package dev.weir.store.shared;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Meter;
import dev.weir.store.Claim;
import org.jspecify.annotations.Nullable;

/**
 * One claim's reading as {@link Refusals} keeps it. The store took it at some moment between {@code askedAt} and
 * {@code answeredAt}, so it refuses by the first and tells waits by the second: neither errs against the client.
 */
final class Note {
    final long hash;
    final long askedAt;
    final long cost;
    private final @Nullable Meter meter;
    private final long answeredAt;
    private final long retryIn;
    private final long delay;
    private final long remaining;
    private final long resetIn;

    /** Threads race on these, which at worst costs the store a few more calls. */
    private int questions = Refusals.QUESTIONS;

    private long questionsSince;

    /** When the store last gave this reading, or was asked in vain for a newer one. */
    volatile long unchallengedAt;

    /** With no claim, a blank note. */
    Note(long hash, @Nullable Claim claim, long askedAt, long answeredAt) {
        this.hash = hash;
        this.askedAt = askedAt;
        this.answeredAt = answeredAt;
        questionsSince = askedAt;
        unchallengedAt = answeredAt;
        meter = claim == null ? null : claim.meter();
        cost = claim == null ? 0 : cost(claim);
        retryIn = claim == null ? 0 : claim.retryIn();
        delay = claim == null ? 0 : claim.delay();
        remaining = claim == null ? 0 : claim.remaining();
        resetIn = claim == null ? 0 : claim.resetIn();
    }

    /** A roster's reading says nothing of another member, nor a reserved counter's of the next moment. */
    static boolean canSpeakFor(Claim claim) {
        Algorithm algorithm = claim.meter().quota().algorithm();
        return (algorithm.isRate() || algorithm == Algorithm.BAN)
                && (claim.role() == Claim.Role.TAKE || claim.role() == Claim.Role.CHECK);
    }

    /** A ban reads the same whatever the cost. */
    static long cost(Claim claim) {
        return claim.meter().quota().algorithm() == Algorithm.BAN ? 1 : claim.cost();
    }

    /** The answer to a question doesn't earn new ones. */
    Note following(@Nullable Note earlier) {
        if (earlier != null && askedAt - earlier.questionsSince < Refusals.TRUST) {
            questions = earlier.questions;
            questionsSince = earlier.questionsSince;
        }
        return this;
    }

    boolean allowsQuestion() {
        if (questions <= 0) {
            return false;
        }
        questions--;
        return true;
    }

    boolean isBlank() {
        return meter == null;
    }

    @SuppressWarnings("ReferenceEquality") // each tier has its meter
    boolean isFor(Claim claim) {
        return meter == claim.meter() && canSpeakFor(claim);
    }

    boolean answers(Claim claim, long now) {
        return isFor(claim) && cost == cost(claim) && (retryIn == 0 || refuses(now));
    }

    boolean refuses(long now) {
        return retryIn > 0 && (now - askedAt) / 1000 < retryIn;
    }

    void fill(Claim claim, long now) {
        long age = Math.max(0, now - answeredAt) / 1000;
        claim.source(Claim.Source.STORE);
        claim.set(Math.max(0, retryIn - age), Math.max(0, delay - age), remaining, Math.max(0, resetIn - age), 0);
    }
}
