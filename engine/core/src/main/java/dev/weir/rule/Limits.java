package dev.weir.rule;

import dev.weir.algorithm.Meter;
import dev.weir.key.Key;
import dev.weir.store.Claim;
import dev.weir.store.Claim.Role;
import dev.weir.store.Counter;
import java.util.List;

/**
 * Quotas that apply together, one for each window. There are none for {@code limit: unlimited}.
 *
 * <p>Where charges may be given back, each window has two counters. One takes reservations, and keeps the limit exact.
 * The other records only what was settled, and so tells a key that has used up its limit from one that is just busy.
 */
public final class Limits {
    private final Counter[] counters;
    private final Counter[] settled;
    private final Meter[] meters;
    private final long maxCost;

    /** Pairs each meter with the counters at the same place. {@code settled} is empty if charges are final. */
    public Limits(List<Counter> counters, List<Counter> settled, List<Meter> meters) {
        this.counters = counters.toArray(Counter[]::new);
        this.settled = settled.toArray(Counter[]::new);
        this.meters = meters.toArray(Meter[]::new);
        maxCost =
                meters.stream().mapToLong(meter -> meter.quota().burst()).min().orElse(Long.MAX_VALUE);
    }

    /** The largest cost that can ever fit. */
    public long maxCost() {
        return maxCost;
    }

    /** The most permits of the first window. */
    public long firstBurst() {
        return meters.length == 0 ? 0 : meters[0].quota().burst();
    }

    /** A claim for each window and then, if charges may be given back, a check of what is settled in each. */
    public Claim[] claims(Key key, long cost) {
        Claim[] claims = new Claim[meters.length + settled.length];
        Role role = settled.length == 0 ? Role.TAKE : Role.RESERVE;
        for (int i = 0; i < meters.length; i++) {
            claims[i] = new Claim(counters[i], meters[i], key, cost, role);
        }
        for (int i = 0; i < settled.length; i++) {
            claims[meters.length + i] = new Claim(settled[i], meters[i], key, cost, Role.CHECK);
        }
        return claims;
    }
}
