package dev.weir.gate;

import dev.weir.figure.RuleCounts;
import dev.weir.load.ConcurrencyCap;
import dev.weir.load.TimeBudget;
import dev.weir.rule.Budget;
import dev.weir.rule.Concurrency;
import dev.weir.rule.Rule;
import org.jspecify.annotations.Nullable;

/** A rule on duty: with the parts of it that keep state on this node. */
record Post(
        Rule rule,
        Needs needs,
        RuleCounts counts,
        @Nullable TimeBudget budget,
        @Nullable ConcurrencyCap cap) {

    /** Takes over the work in flight from {@code before}, the post of this name until a reload. */
    static Post of(Rule rule, Engine engine, @Nullable Post before) {
        Budget budget = rule.load().budget();
        Concurrency concurrency = rule.load().concurrency();
        return new Post(
                rule,
                Needs.of(rule),
                engine.figures().of(rule.name()),
                budget == null
                        ? null
                        : new TimeBudget(budget, engine.store(), engine.clock(), before == null ? null : before.budget),
                concurrency == null
                        ? null
                        : new ConcurrencyCap(concurrency, engine.leases(), before == null ? null : before.cap));
    }
}
