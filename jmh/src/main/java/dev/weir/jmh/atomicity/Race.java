package dev.weir.jmh.atomicity;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Limit;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * All threads race for a key's permits, and move on to a new key at its first refusal. No permit comes back, so each
 * admission past the limit is overshoot, and each permit that a refused key still has was wrongly refused.
 */
final class Race {
    static final Limit LIMIT = new Limit(100, Limit.AGES);

    private final AtomicReferenceArray<Round> lanes;
    private final String name = UUID.randomUUID().toString().substring(0, 8);
    private final AtomicLong rounds = new AtomicLong();

    /** Takes how many keys are raced for at once. */
    Race(int keys) {
        lanes = new AtomicReferenceArray<>(keys);
        for (int lane = 0; lane < keys; lane++) {
            lanes.set(lane, nextRound());
        }
    }

    void attempt(Contender contender, Tally tally) {
        int lane = ThreadLocalRandom.current().nextInt(lanes.length());
        Round round = lanes.get(lane);
        round.inFlight.incrementAndGet();
        if (contender.admits(round.key)) {
            tally.admitted++;
            long place = round.admitted.incrementAndGet();
            if (place == 1) {
                tally.allowed += LIMIT.permits();
            } else if (place > LIMIT.permits()) {
                tally.overshoot++;
            }
        } else if (lanes.get(lane) == round && lanes.compareAndSet(lane, round, nextRound())) {
            round.refused.set(true);
            tally.keysExhausted++;
        }
        round.inFlight.decrementAndGet();
        // Until the last call has returned, a missing permit may be one that it is about to report.
        if (round.refused.get() && round.inFlight.get() == 0 && round.refused.getAndSet(false)) {
            tally.wronglyRefused += Math.max(0, LIMIT.permits() - round.admitted.get());
        }
    }

    private Round nextRound() {
        return new Round(name + "-" + rounds.incrementAndGet());
    }

    private static final class Round {
        final String key;
        final AtomicLong admitted = new AtomicLong();
        final AtomicInteger inFlight = new AtomicInteger();
        final AtomicBoolean refused = new AtomicBoolean();

        Round(String key) {
            this.key = key;
        }
    }
}
