package dev.weir.figure;

import java.util.concurrent.atomic.LongAdder;

/** What one rule or limiter has done since the node started. The counts are exact, and follow its name across reloads. */
public final class RuleCounts {
    public final HotCount admitted = new HotCount();
    public final HotCount refused = new HotCount();
    public final HotCount shadowRefused = new HotCount();

    /** Requests that it applied to, but that something else refused. */
    public final HotCount preempted = new HotCount();

    public final LongAdder delayed = new LongAdder();
    public final LongAdder banned = new LongAdder();
    public final LongAdder cacheHits = new LongAdder();
    public final LongAdder cacheMisses = new LongAdder();
    public final LongAdder cacheBypasses = new LongAdder();

    RuleCounts() {}

    public long matched() {
        return admitted.sum() + objected() + preempted.sum();
    }

    long objected() {
        return refused.sum() + shadowRefused.sum();
    }
}
