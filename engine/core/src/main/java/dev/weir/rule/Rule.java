package dev.weir.rule;

import dev.weir.match.Scope;
import dev.weir.request.Identity;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One entry under {@code rules:}.
 *
 * @param needs what it must know of the identity, and so whether it waits for authentication
 * @param readsBody whether anything in it looks at the body
 */
public record Rule(
        String name,
        Scope scope,
        Mode mode,
        Reply reply,
        Rates rates,
        Defence defence,
        Load load,
        Set<Identity.Fact> needs,
        BodyUse bodyUse,
        boolean readsBody) {

    /** What its limits count by. */
    public Stream<KeySpec> keys() {
        return Stream.concat(Stream.of(rates.by()), defence.sides().stream().map(SideLimit::by));
    }

    /** Those, and all else of a request that it puts into the store. */
    public Stream<KeySpec> storedKeys() {
        return Stream.of(
                        keys(),
                        defence.sides().stream().flatMap(side -> Stream.ofNullable(side.distinct())),
                        defence.familiar().stream().map(Mark::by),
                        Stream.ofNullable(load.concurrency()).map(Concurrency::by))
                .flatMap(keys -> keys);
    }

    /** Which of a rule's keys have a field, and so can only be counted once the body has been read. */
    public enum BodyUse {
        NONE,
        OTHER_KEYS,
        MAIN_KEY
    }
}
