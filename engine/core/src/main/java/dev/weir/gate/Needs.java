package dev.weir.gate;

import dev.weir.load.Turns;
import dev.weir.rule.Concurrency;
import dev.weir.rule.Defence;
import dev.weir.rule.Load;
import dev.weir.rule.Mode;
import dev.weir.rule.Rule;

/**
 * What some rules need beyond a request's head, so that steps with nothing to do cost nothing.
 *
 * @param waitMicros the longest that the enforcing ones can keep a request waiting after its limits
 */
record Needs(int bits, long waitMicros) {
    static final Needs NOTHING = new Needs(0, 0);

    private static final int ENFORCED_IDENTITY = 1;
    private static final int SHADOW_IDENTITY = 2;
    private static final int ENFORCED_BODY = 4;
    private static final int SHADOW_BODY = 8;
    private static final int SCREENING = 16;
    private static final int PERMITS = 32;
    private static final int COMPLETION = 64;
    private static final int CACHING = 128;

    /** Anything else that takes more than one decision of the store. */
    private static final int OTHER_STEPS = 256;

    static Needs of(Rule rule) {
        Defence defence = rule.defence();
        Load load = rule.load();
        boolean enforced = rule.mode() == Mode.ENFORCE;
        boolean permits = load.budget() != null || load.concurrency() != null;
        boolean screens = load.params() != null
                || defence.honeypot() != null
                || defence.delay() != null
                || defence.challenge() != null;
        int identity = enforced ? ENFORCED_IDENTITY : SHADOW_IDENTITY;
        int body = enforced ? ENFORCED_BODY : SHADOW_BODY;
        return new Needs(
                (rule.needs().isEmpty() ? 0 : identity)
                        | (rule.readsBody() ? body : 0)
                        | (enforced && screens ? SCREENING : 0)
                        | (enforced && permits ? PERMITS : 0)
                        | (permits || rule.readsBody() || defence.success() != null ? COMPLETION : 0)
                        | (enforced && load.caching() != null ? CACHING : 0)
                        | (!enforced
                                        || load.closedSeconds() > 0
                                        || !defence.sides().isEmpty()
                                ? OTHER_STEPS
                                : 0),
                enforced ? waitMicros(defence, load) : 0);
    }

    private static long waitMicros(Defence defence, Load load) {
        Concurrency cap = load.concurrency();
        return (cap == null || cap.queue() == 0 ? 0 : cap.waitMicros())
                + (load.caching() == null ? 0 : load.caching().policy().waitMicros())
                + (load.budget() == null ? 0 : Turns.SETTLING_MICROS)
                + (defence.success() == null ? 0 : Turns.SETTLING_MICROS)
                + (defence.delay() == null ? 0 : defence.delay().maxMicros());
    }

    Needs and(Needs other) {
        return other.bits == 0 ? this : bits == 0 ? other : new Needs(bits | other.bits, waitMicros + other.waitMicros);
    }

    boolean onlyCounting() {
        return (bits & ~ENFORCED_IDENTITY) == 0;
    }

    boolean enforcedIdentity() {
        return (bits & ENFORCED_IDENTITY) != 0;
    }

    boolean anyIdentity() {
        return (bits & (ENFORCED_IDENTITY | SHADOW_IDENTITY)) != 0;
    }

    boolean enforcedBody() {
        return (bits & ENFORCED_BODY) != 0;
    }

    boolean shadowBody() {
        return (bits & SHADOW_BODY) != 0;
    }

    boolean screening() {
        return (bits & SCREENING) != 0;
    }

    boolean permits() {
        return (bits & PERMITS) != 0;
    }

    boolean caching() {
        return (bits & CACHING) != 0;
    }

    boolean completion() {
        return (bits & COMPLETION) != 0;
    }
}
