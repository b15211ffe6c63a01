package dev.weir.cli.explain;

import dev.weir.algorithm.Quota;
import dev.weir.body.Rejection;
import dev.weir.cli.explain.Explanation.Effect;
import dev.weir.cli.explain.Explanation.Met;
import dev.weir.cli.rules.Quotas;
import dev.weir.cli.rules.Wording;
import dev.weir.cli.text.Words;
import dev.weir.key.KeyText;
import dev.weir.match.Match;
import dev.weir.rule.Caller;
import dev.weir.rule.Concurrency;
import dev.weir.rule.Defence;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Limits;
import dev.weir.rule.Load;
import dev.weir.rule.Rates;
import dev.weir.rule.Rule;
import dev.weir.rule.SideLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts into words what one rule does with one request. */
final class Meeting {
    private final Match<Rule> match;
    private final Caller caller;
    private final KeyText keyText;
    private final List<Effect> effects = new ArrayList<>();

    Meeting(Match<Rule> match, Caller caller, KeyText keyText) {
        this.match = match;
        this.caller = caller;
        this.keyText = keyText;
    }

    Met describe() {
        Rule rule = match.rule();
        KeySpec by = rule.rates().by();
        String key = null;
        try {
            key = key(by);
            if (by.exactKeyOf(caller, match) == null) {
                add("", "The request has no " + Wording.of(by) + ", so its address stands in.");
            }
            limits(rule.rates());
            defence(rule.defence());
            load(rule.load());
        } catch (Rejection rejection) {
            add("rejected", rejection.getMessage());
        }
        return new Met(
                rule.name(),
                rule.mode().name().toLowerCase(Locale.ROOT),
                match.route().toString(),
                Wording.of(by),
                key,
                effects);
    }

    private String key(KeySpec by) {
        return keyText.of(by.keyOf(caller, match));
    }

    private void add(String setting, String text) {
        effects.add(new Effect(setting, text));
    }

    private <T> void add(String setting, @Nullable T value, Function<T, String> text) {
        Optional.ofNullable(value).ifPresent(present -> add(setting, text.apply(present)));
    }

    private void limits(Rates rates) {
        Limits limits = rates.limitsFor(caller);
        List<Quota> quotas = Quotas.of(limits);
        if (!rates.tiers().isEmpty()) {
            add("tier", Wording.tier(rates, limits));
        }
        if (Quotas.anyIn(rates)) {
            add(
                    "limit",
                    Quotas.text(limits)
                            + (quotas.isEmpty() ? "" : ", " + quotas.get(0).algorithm()));
        }
        if (rates.cost() > 1) {
            add("cost", Words.count(rates.cost(), "permit"));
        }
    }

    private void defence(Defence defence) {
        add("success", defence.success(), success -> "only failures stay counted");
        for (SideLimit side : defence.sides()) {
            KeySpec distinct = side.distinct();
            if (!(side.onlyIpv6() && caller.address().isV4())
                    && !Quotas.of(side.limits()).isEmpty()) {
                String of = distinct == null ? "" : " different values of " + Wording.of(distinct);
                add(distinct == null ? "also" : "distinct", Quotas.text(side.limits()) + of + " for " + key(side.by()));
            }
        }
        if (match.rule().rates().by().isPersonal(match.rule().rates().by().keyOf(caller, match))) {
            add(
                    "ban",
                    defence.ban(),
                    ban -> Words.duration(ban.firstMicros()) + " at first, doubling up to "
                            + Words.duration(ban.counter()
                                    .meters()
                                    .get(0)
                                    .quota()
                                    .window()
                                    .micros()));
        }
        add(
                "delay",
                defence.delay(),
                delay -> Words.duration(delay.firstMicros()) + " to " + Words.duration(delay.maxMicros()) + ", after "
                        + Words.count(delay.after(), "attempt"));
        add("challenge", defence.challenge(), challenge -> "after " + Words.count(challenge.after(), "attempt"));
        add("tarpit", defence.tarpit(), tarpit -> "a refusal is held for up to " + Words.duration(tarpit.mostMicros()));
        add("honeypot", defence.honeypot(), field -> "'" + field + "' must be empty");
    }

    private void load(Load load) {
        if (load.closedSeconds() > 0) {
            add("closed", "the route answers 503");
        }
        add("params", load.params(), params -> {
            try {
                params.check(caller.fields());
                return "all are within bounds";
            } catch (Rejection rejection) {
                return rejection.getMessage();
            }
        });
        add("budget", load.budget(), budget -> Quotas.text(budget) + " of server time");
        add("concurrency", load.concurrency(), this::concurrency);
        add(
                "cache",
                load.caching(),
                caching -> caching.owner() == null ? "for everyone" : "for each " + Wording.of(caching.owner()));
    }

    private String concurrency(Concurrency cap) {
        String queue = cap.queue() == 0
                ? "no queue"
                : "a queue of " + cap.queue() + " for up to " + Words.duration(cap.waitMicros());
        return (cap.min() < cap.max() ? cap.min() + " to " : "") + cap.max() + " at once for " + key(cap.by())
                + ", with " + queue;
    }
}
