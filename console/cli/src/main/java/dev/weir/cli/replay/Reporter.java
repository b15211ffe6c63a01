package dev.weir.cli.replay;

import static dev.weir.time.Micros.SECOND;

import dev.weir.cli.replay.Refusals.OfRule;
import dev.weir.cli.replay.Refusals.Offender;
import dev.weir.cli.replay.Report.Rates;
import dev.weir.cli.replay.Report.RefusedKey;
import dev.weir.cli.replay.Report.RuleResult;
import dev.weir.cli.replay.Survey.Demand;
import dev.weir.cli.rules.Quotas;
import dev.weir.cli.rules.Wording;
import dev.weir.cli.text.Words;
import dev.weir.match.Route;
import dev.weir.rule.Condition;
import dev.weir.rule.KeyPart;
import dev.weir.rule.Limits;
import dev.weir.rule.Mode;
import dev.weir.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws up the report of a finished replay. */
record Reporter(Replay replay) {
    private static final int FEW = 5;

    Report report() {
        Survey survey = replay.survey;
        List<RuleResult> results = new ArrayList<>();
        if (!replay.rules.deny().isEmpty()) {
            results.add(deny());
        }
        survey.demands.forEach(demand -> results.add(result(demand)));
        return new Report(
                replay.logs.summaries(),
                survey.requests == 0 ? null : time(survey.first),
                survey.requests == 0 ? null : time(survey.last),
                span() / SECOND,
                survey.requests,
                replay.refusals.enforced,
                replay.refusals.shadow,
                replay.delayed,
                replay.arrivals.rejected,
                replay.arrivals.outside,
                survey.allowed,
                survey.unmatched,
                results,
                notes());
    }

    private long span() {
        return replay.survey.requests == 0 ? 0 : replay.survey.last - replay.survey.first + SECOND;
    }

    private String time(long micros) {
        return Words.time(micros, replay.options.zone());
    }

    private RuleResult deny() {
        OfRule refused = replay.refusals.of(Refusals.DENY);
        return new RuleResult(
                "deny",
                name(replay.rules.mode()),
                "ip",
                "fully",
                List.of(),
                refused.refused,
                refused.refused,
                refused.causes,
                0,
                0,
                refused.keys,
                refused.keys,
                "",
                mostRefused(refused),
                List.of());
    }

    private RuleResult result(Demand demand) {
        Coverage coverage = demand.coverage;
        Rule rule = coverage.rule;
        OfRule refused = replay.refusals.of(rule.name());
        List<String> gaps = new ArrayList<>(coverage.gaps);
        boolean byUser = rule.rates().by().parts().anyMatch(part -> part.type() == KeyPart.Type.USER)
                || rule.rates().tiers().stream().anyMatch(tier -> tier.when() instanceof Condition.SignedIn);
        if (coverage.tested != null && byUser && !replay.survey.anyUser && demand.matched > 0) {
            gaps.add("No line names a user, so everyone counts as signed out.");
        }
        long keys = demand.byTier.values().stream().mapToLong(Gauge::keys).sum();
        String tested = gaps.isEmpty() ? "fully" : "partly";
        return new RuleResult(
                rule.name(),
                name(rule.mode()),
                Wording.of(rule.rates().by()),
                coverage.tested == null ? "not" : tested,
                gaps,
                demand.matched,
                refused.refused,
                refused.causes,
                replay.trial.delayedBy(rule.name()),
                refused.bans,
                keys,
                refused.keys,
                coverage.tested == null ? "" : reading(refused, keys),
                mostRefused(refused),
                rates(demand));
    }

    private static String name(Mode mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }

    private List<RefusedKey> mostRefused(OfRule rule) {
        return rule.offenders.values().stream()
                .sorted(Refusals.WORST_FIRST)
                .limit(replay.options.top())
                .map(key -> new RefusedKey(
                        replay.rules.keyText().of(key.key),
                        key.refused,
                        key.bans,
                        time(key.first),
                        time(key.last),
                        key.agent))
                .toList();
    }

    private static String reading(OfRule rule, long keys) {
        if (keys < Advice.ENOUGH_KEYS || !rule.causes.containsKey("rate_limited")) {
            return "";
        }
        if (rule.keys > FEW && rule.keys * 20 > keys) {
            return "This refuses " + Words.percent(Math.min(rule.keys, keys), keys)
                    + " of all keys. Unless they are bots, the limit is too tight.";
        }
        List<Offender> worst = rule.offenders.values().stream()
                .sorted(Refusals.WORST_FIRST)
                .limit(FEW)
                .toList();
        long theirs = worst.stream().mapToLong(key -> key.refused).sum();
        return theirs >= 100 && theirs * 5 >= rule.refused * 4
                ? Words.percent(theirs, rule.refused) + " of the refusals go to " + Words.count(worst.size(), "key")
                        + ". That looks like abuse, unless it is a crawler, monitor or office that you want."
                : "";
    }

    private List<Rates> rates(Demand demand) {
        Rule rule = demand.coverage.rule;
        boolean shared = rule.rates().by().parts().allMatch(part -> part.isAlwaysPresent() && !part.isPersonal());
        String counted = rule.defence().success() == null ? "requests" : "failures";
        String unit = rule.rates().cost() > 1 ? "permits" : counted;
        List<Rates> rates = new ArrayList<>();
        for (Limits limits : Quotas.tiers(rule.rates())) {
            Gauge gauge = demand.byTier.get(limits);
            if (gauge != null) {
                rates.add(new Advice(gauge, unit, shared, span()).rates(Wording.tier(rule.rates(), limits)));
            }
        }
        if (demand.time != null) {
            rates.add(new Advice(demand.time, Advice.TIME, shared, span()).rates(""));
        }
        return rates;
    }

    private List<String> notes() {
        Survey survey = replay.survey;
        String header = replay.rules.proxies().header();
        List<String> notes = new ArrayList<>();
        if (survey.fromProxy * 20 > survey.requests) {
            notes.add(Words.percent(survey.fromProxy, survey.requests) + " of the requests count against a trusted"
                    + " proxy, since the log doesn't name its clients. Log " + header + ", and give the pattern with"
                    + " --format.");
        } else if (survey.requests >= 100
                && survey.lead * 2 > survey.requests
                && survey.commonest != null
                && !replay.rules.allow().contains(survey.commonest)) {
            notes.add("Most requests come from " + survey.commonest + ". If that is a proxy, list it in"
                    + " 'trusted-proxies' and log " + header + ".");
        }
        boolean routesMiss = survey.demands.stream().anyMatch(demand -> demand.matched == 0)
                && survey.demands.stream()
                        .allMatch(demand -> demand.matched == 0
                                || demand.coverage.rule.scope().match().stream().anyMatch(Route::isEverything));
        if (routesMiss && survey.requests > 0 && replay.options.base().isEmpty()) {
            notes.add("No rule with routes of its own matched. If the rules are for the filter, give the"
                    + " application's context path with --base.");
        }
        if (survey.refusedThen > 0) {
            notes.add("The log has " + Words.count(survey.refusedThen, "request") + " with status 429. They are"
                    + " replayed too, but a limiter has already shaped this traffic.");
        }
        if (replay.arrivals.spreads) {
            notes.add("The log has whole seconds and some rules look closer, so each second's requests are spaced"
                    + " evenly across it. Real ones come in bursts, and more may be refused.");
        }
        if (survey.overflowed || replay.refusals.overflowed) {
            notes.add(
                    "There are over " + Words.count(replay.options.maxKeys(), "key") + ", so idle or rarely"
                            + " refused ones were forgotten. One that came back counts twice, with lower peaks. Raise --max-keys.");
        }
        if (replay.trial.cutShort() > 0) {
            notes.add("Too many were at work at once, so " + Words.count(replay.trial.cutShort(), "request")
                    + " took no time, and there may be too few refusals. Check the unit of the log's durations.");
        }
        if (replay.trial.evictions() > 0) {
            notes.add("The store was full and forgot " + Words.count(replay.trial.evictions(), "counter")
                    + ", so there may be too few refusals. Raise --max-keys.");
        }
        return notes;
    }
}
