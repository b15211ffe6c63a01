package dev.weir.hazelcast.member;

import dev.weir.algorithm.Algorithm;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the counter that loses keys when a ledger is full. It goes by their names, which is all that a ledger has. */
final class Eviction {
    private static final String SETTLED = "@settled";

    private Eviction() {}

    /**
     * The largest, but not one that guards while those fill at most half the room, and likewise for bans alone. Keys of
     * plain rates are the cheapest to make, and could be spread over many counters.
     */
    static Page victim(Map<String, Page> pages, int maxKeys) {
        Predicate<String> spared = Stream.<Predicate<String>>of(
                        name -> guards(name, pages.keySet()), name -> is(Algorithm.BAN, name))
                .filter(kind -> only(kind, pages).mapToLong(Page::weight).sum() <= maxKeys / 2)
                .findFirst()
                .orElse(name -> false);
        return only(spared.negate(), pages)
                .max(Comparator.comparingLong(Page::weight))
                .orElseThrow();
    }

    private static Stream<Page> only(Predicate<String> kind, Map<String, Page> pages) {
        return pages.keySet().stream().filter(kind).map(pages::get);
    }

    /** Bans, rosters, and both counters of a limit that settles, as a login's does. */
    private static boolean guards(String name, Set<String> all) {
        return Stream.of(Algorithm.values()).anyMatch(algorithm -> !algorithm.isRate() && is(algorithm, name))
                || name.contains(SETTLED + ':')
                || all.contains(name.replaceFirst(":", SETTLED + ':'));
    }

    private static boolean is(Algorithm algorithm, String name) {
        return name.endsWith(":" + algorithm);
    }
}
