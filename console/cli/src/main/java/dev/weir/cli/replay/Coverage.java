package dev.weir.cli.replay;

import dev.weir.cli.log.Column;
import dev.weir.cli.log.Field;
import dev.weir.cli.log.Logs;
import dev.weir.cli.rules.Quotas;
import dev.weir.cli.rules.Wording;
import dev.weir.match.Route;
import dev.weir.rule.Concurrency;
import dev.weir.rule.Condition;
import dev.weir.rule.Defence;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Load;
import dev.weir.rule.Rule;
import dev.weir.rule.SideLimit;
import dev.weir.rule.Sign;
import dev.weir.rule.Success;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a rule the logs can test. The rest is taken out, for a key that isn't logged would fall back to the
 * address, and its refusals would be false and hide other rules'.
 */
final class Coverage {
    static final Column LOCATION = new Column(Field.RESPONSE_HEADER, "Location");

    final Rule rule;

    /** What is left to replay, or null if nothing is. */
    final @Nullable Rule tested;

    /** What is not tested and why, in sentences. */
    final List<String> gaps = new ArrayList<>();

    private final Logs logs;

    Coverage(Rule rule, Logs logs, boolean knowsHost) {
        this.rule = rule;
        this.logs = logs;
        boolean namesHost = Stream.concat(rule.scope().match().stream(), rule.scope().except().stream())
                .anyMatch(route -> !route.toString().matches("(\\S+ )?/.*"));
        Optional<String> obstacle = namesHost && !knowsHost
                ? Optional.of("Its routes name a host, which isn't logged. Give --host, or log %v or $host.")
                : missing(rule.rates().by()).map(why -> "It counts by " + why).or(this::unknownOutcome);
        obstacle.ifPresent(gaps::add);
        tested = obstacle.isPresent() ? null : reduced();
    }

    private @Nullable Rule reduced() {
        rule.rates().tiers().stream()
                .filter(tier -> !isLogged(tier.when()))
                .forEach(tier -> gaps.add("The log doesn't show who is in the tier " + Wording.of(tier.when())
                        + ", so they count in a later one."));
        Defence defence = defence(rule.defence());
        Load load = load(rule.load());
        boolean screens = load.params() != null || defence.honeypot() != null;
        if (screens && !hasNoBody()) {
            gaps.add("No body is logged, so 'params' and 'honeypot' only see the query.");
        }
        boolean idle = !Quotas.anyIn(rule.rates())
                && defence.sides().isEmpty()
                && load.budget() == null
                && load.concurrency() == null
                && load.params() == null
                && load.closedSeconds() == 0;
        return idle && !gaps.isEmpty()
                ? null
                : new Rule(
                        rule.name(),
                        rule.scope(),
                        rule.mode(),
                        rule.reply(),
                        rule.rates(),
                        defence,
                        load,
                        rule.needs(),
                        rule.bodyUse(),
                        rule.readsBody());
    }

    private Defence defence(Defence all) {
        List<SideLimit> sides = new ArrayList<>();
        for (SideLimit side : all.sides()) {
            Optional.ofNullable(side.distinct())
                    .flatMap(this::missing)
                    .ifPresentOrElse(
                            why -> gaps.add("'distinct' is left out: it counts " + why), () -> sides.add(side));
        }
        if (all.challenge() != null) {
            gaps.add("The challenge is left out: a log doesn't show who would pass it.");
        }
        return new Defence(sides, all.familiar(), all.success(), all.ban(), all.delay(), null, null, all.honeypot());
    }

    private Load load(Load all) {
        if (all.caching() != null) {
            gaps.add("The cache is left out: a log holds no responses.");
        }
        boolean timed = logs.tell(new Column(Field.DURATION));
        if (!timed && (all.budget() != null || all.concurrency() != null)) {
            gaps.add("'budget' and 'concurrency' need each request's duration. Log %D or $request_time, and give"
                    + " the pattern with --format.");
            return new Load(all.closedSeconds(), all.params(), null, null, null);
        }
        Concurrency cap = all.concurrency();
        Optional<String> capKey = Optional.ofNullable(cap).flatMap(present -> missing(present.by()));
        capKey.ifPresent(why -> gaps.add("'concurrency' is left out: it counts by " + why));
        return new Load(all.closedSeconds(), all.params(), capKey.isPresent() ? null : cap, all.budget(), null);
    }

    private boolean isLogged(Condition when) {
        if (when instanceof Condition.HasAttribute has) {
            return logs.tell(new Column(Field.ATTRIBUTE, has.name()));
        }
        return when instanceof Condition.AttributeIs is
                ? logs.tell(new Column(Field.ATTRIBUTE, is.name()))
                : when instanceof Condition.SignedIn && logs.tell(new Column(Field.USER));
    }

    /** The first part that isn't logged, and how to log it. */
    private Optional<String> missing(KeySpec by) {
        return by.parts()
                .flatMap(part ->
                        remedy(part).map(remedy -> part.kind().label() + ", which isn't logged. " + remedy).stream())
                .findFirst();
    }

    private Optional<String> remedy(KeyPart part) {
        String name = part.name();
        return switch (part.type()) {
            case IP, ROUTE, GLOBAL, PATH -> Optional.empty();
            case USER -> unless(new Column(Field.USER), "%u");
            case SESSION -> unless(new Column(Field.SESSION), "Tomcat's %S");
            case HEADER -> unless(new Column(Field.HEADER, name), "%{" + name + "}i");
            case COOKIE ->
                unless(new Column(Field.COOKIE, name), "%{" + name + "}C")
                        .filter(remedy -> !logs.tell(new Column(Field.HEADER, "Cookie")));
            case ATTRIBUTE -> unless(new Column(Field.ATTRIBUTE, name), "Tomcat's %{" + name + "}r");
            case QUERY -> unless(new Column(Field.QUERY), "%r");
            case FIELD ->
                hasNoBody()
                        ? unless(new Column(Field.QUERY), "%r")
                        : Optional.of("No log holds bodies, so try it with 'mode: shadow'.");
        };
    }

    private Optional<String> unless(Column column, String directive) {
        return logs.tell(column) ? Optional.empty() : Optional.of("A pattern with " + directive + " would test it.");
    }

    private boolean hasNoBody() {
        return rule.scope().match().stream().map(Route::toString).allMatch(route -> route.matches("(GET|HEAD|,)+ .*"));
    }

    private Optional<String> unknownOutcome() {
        Success success = rule.defence().success();
        if (success == null) {
            return Optional.empty();
        }
        if (!(success instanceof Success.Signs signs)) {
            return Optional.of("Only the container knows whether a FORM login succeeded.");
        }
        List<Sign> both = Stream.concat(Stream.of(signs.success()), Stream.ofNullable(signs.failure()))
                .toList();
        return both.stream()
                .flatMap(sign -> Stream.of(
                        unless(new Column(Field.STATUS), "%s"),
                        unless(LOCATION, "%{Location}o")
                                .filter(remedy -> !sign.locations().isEmpty()),
                        Optional.ofNullable(sign.attribute())
                                .flatMap(attribute -> unless(
                                        new Column(Field.ATTRIBUTE, attribute.name()),
                                        "Tomcat's %{" + attribute.name() + "}r"))))
                .flatMap(Optional::stream)
                .findFirst()
                .map(remedy -> "It counts only failures, and the log doesn't show which requests failed. " + remedy);
    }
}
