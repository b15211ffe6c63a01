package dev.weir.hazelcast.member;

import dev.weir.algorithm.Meter;
import java.util.List;

/** One caller's operation on the counters of one shard. Times are microseconds. */
public record Step(Action action, List<Part> parts, long patience, long hold) {

    /** These travel as their ordinals, so a new one goes last. */
    public enum Action {
        CHARGE,
        PEEK,
        REFUND,
        RESET
    }

    /** A part's role in a charge. These travel as their ordinals too. */
    public enum Role {
        /** Must fit, and is charged. */
        TAKE,

        /** Must fit, and is not charged. */
        CHECK,

        /** Is charged whether it fits or not. */
        FORCE
    }

    /** A counter's name, and the meter to read it by. */
    public record Limit(String counter, Meter meter) {}

    /** What is asked of one key's state on one counter. The stamp matters only to a refund. */
    public record Part(Limit limit, String key, Role role, long cost, long stamp) {}
}
