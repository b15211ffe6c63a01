package dev.weir.gate;

import dev.weir.key.KeyText;
import dev.weir.match.Match;
import dev.weir.request.Completion;
import dev.weir.rule.Caller;
import dev.weir.rule.Defence;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Mark;
import dev.weir.rule.SideLimit;
import dev.weir.rule.SideLimit.Sources;
import dev.weir.rule.Success;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request's claims on the limits beside a rule's main one. Which of them apply depends on how familiar it is. */
final class Sides {
    private final Match<?> match;
    private final Defence defence;

    /** Made but not yet decided, for each kind of source. */
    private Claim[] ofAll = Claims.NONE;

    private Claim[] ofUnfamiliar = Claims.NONE;
    private Claim[] ofDoubtful = Claims.NONE;

    /** Those that tell whether the source is familiar, and after a success make it so. */
    private Claim[] sureMarks = Claims.NONE;

    private Claim[] doubtfulMarks = Claims.NONE;

    /** Present if a success can be in doubt. */
    private @Nullable Arrival arrival;

    private boolean begun;
    private boolean inDoubt;

    Sides(Match<?> match, Defence defence) {
        this.match = match;
        this.defence = defence;
    }

    /** Makes, the first time, the claims that need only the address. */
    void begin(Caller caller, KeyText keyText) {
        if (!begun) {
            begun = true;
            ofAll = claims(Sources.ALL, caller, keyText);
        }
    }

    /** Makes the rest, once the whole request is known. */
    void complete(Caller caller, KeyText keyText) {
        ofUnfamiliar = claims(Sources.UNFAMILIAR, caller, keyText);
        ofDoubtful = claims(Sources.DOUBTFUL, caller, keyText);
        sureMarks = marks(false, caller);
        doubtfulMarks = marks(true, caller);
        arrival = doubtfulMarks.length == 0 ? null : Arrival.of(caller.request());
    }

    private Claim[] claims(Sources sources, Caller caller, KeyText keyText) {
        Claim[] claims = Claims.NONE;
        for (SideLimit side : defence.sides()) {
            if (side.sources() == sources
                    && !(side.onlyIpv6() && caller.address().isV4())) {
                KeySpec distinct = side.distinct();
                long cost = distinct == null ? 1 : keyText.id(distinct.keyOf(caller, match));
                claims = Claims.concat(claims, side.limits().claims(side.by().keyOf(caller, match), cost));
            }
        }
        return claims;
    }

    private Claim[] marks(boolean doubtful, Caller caller) {
        return defence.familiar().stream()
                .filter(mark -> mark.doubtful() == doubtful)
                .map(mark -> mark.claim(caller, match))
                .filter(Objects::nonNull)
                .toArray(Claim[]::new);
    }

    /** The marks to read before {@link #takeDue}. */
    Claim[] marksToRead() {
        return ofUnfamiliar.length == 0 ? Claims.NONE : Claims.concat(sureMarks, doubtfulMarks);
    }

    /** Hands over the claims that are to be decided now. */
    Claim[] takeDue() {
        Claim[] due = ofAll;
        if (ofUnfamiliar.length > 0 && !anySet(sureMarks)) {
            due = Claims.concat(due, anySet(doubtfulMarks) ? ofDoubtful : ofUnfamiliar);
        }
        ofAll = Claims.NONE;
        ofUnfamiliar = Claims.NONE;
        return due;
    }

    private static boolean anySet(Claim[] marks) {
        return Arrays.stream(marks).anyMatch(Mark::isSet);
    }

    /** Takes the end of a request that {@link Success} describes. */
    void succeeded(Completion completion) {
        inDoubt = arrival != null && !arrival.signedInAnew(completion);
    }

    /** Those that its success sets. */
    Claim[] earnedMarks() {
        return inDoubt ? doubtfulMarks : sureMarks;
    }
}
