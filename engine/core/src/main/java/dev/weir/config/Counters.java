package dev.weir.config;

import dev.weir.algorithm.Meter;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.rule.Limits;
import dev.weir.store.Counter;
import dev.weir.store.OnFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Makes one rule's counters, and appends them to {@code all}.
 *
 * @param reserving whether the rule gives charges back, so that each limit needs a second counter for what is settled
 */
record Counters(String rule, OnFailure onFailure, boolean reserving, CounterList all) {

    /** A counter that is not a limit's, such as the one for bans. */
    Counter single(String purpose, Quota quota) {
        return add(rule + "@" + purpose, List.of(quota));
    }

    Limits limits(String purpose, List<Quota> quotas) {
        return tiered(rule + "@" + purpose, List.of(quotas)).limits(quotas);
    }

    /** Limits that a success doesn't give back. */
    Limits finalLimits(String purpose, List<Quota> quotas) {
        return new Counters(rule, onFailure, false, all).limits(purpose, quotas);
    }

    Tiered main(List<List<Quota>> tiers) {
        return tiered(rule, tiers);
    }

    private Tiered tiered(String name, List<List<Quota>> tiers) {
        Map<Window, List<Quota>> byWindow = tiers.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Quota::window, LinkedHashMap::new, Collectors.toList()));
        Tiered tiered = new Tiered(new LinkedHashMap<>(), new LinkedHashMap<>());
        byWindow.forEach((window, quotas) -> {
            tiered.counters.put(window, add(name, quotas));
            if (reserving) {
                tiered.settled.put(window, add(name + "@settled", quotas));
            }
        });
        return tiered;
    }

    private Counter add(String name, List<Quota> quotas) {
        return all.add(name, meters(quotas), onFailure);
    }

    private static List<Meter> meters(List<Quota> quotas) {
        return quotas.stream().map(Quota::meter).toList();
    }

    /** Tiers share the counters for a window, so a client that changes tier keeps its use. */
    record Tiered(Map<Window, Counter> counters, Map<Window, Counter> settled) {

        Limits limits(List<Quota> quotas) {
            return new Limits(
                    pick(counters, quotas), settled.isEmpty() ? List.of() : pick(settled, quotas), meters(quotas));
        }

        Limits finalLimits(List<Quota> quotas) {
            return new Limits(pick(counters, quotas), List.of(), meters(quotas));
        }

        private static List<Counter> pick(Map<Window, Counter> byWindow, List<Quota> quotas) {
            return quotas.stream()
                    .map(quota -> Objects.requireNonNull(byWindow.get(quota.window())))
                    .toList();
        }
    }
}
