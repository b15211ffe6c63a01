package dev.weir.rule;

import dev.weir.key.Key;
import dev.weir.store.Claim;
import dev.weir.store.Counter;

/** A rule's {@code ban}. The counter's window is the longest ban. */
public record Ban(long firstMicros, Counter counter) {

    /** Refuses while the key is banned. Taking it instead is an offence. */
    public Claim check(Key key) {
        return new Claim(counter, counter.meters().get(0), key, firstMicros, Claim.Role.CHECK);
    }
}
