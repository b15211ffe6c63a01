package dev.weir.rule;

import dev.weir.key.Key;
import dev.weir.match.Match;
import dev.weir.store.Claim;
import dev.weir.store.Counter;
import org.jspecify.annotations.Nullable;

/**
 * Something that is remembered of a key for a while. It is a lease with one possible holder, who renews it.
 *
 * @param doubtful whether it is for a success that might have been had without the password
 */
public record Mark(KeySpec by, Counter counter, boolean doubtful) {

    /** Charging this claim sets the mark, and peeking reads it. Null if the request has no such key. */
    public @Nullable Claim claim(Caller caller, Match<?> match) {
        Key key = by.exactKeyOf(caller, match);
        return key == null ? null : new Claim(counter, counter.meters().get(0), key, 1, Claim.Role.FORCE);
    }

    public static boolean isSet(Claim peeked) {
        return peeked.source() != Claim.Source.NONE && peeked.remaining() == 0;
    }
}
