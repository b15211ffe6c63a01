package dev.weir.config;

import dev.weir.algorithm.Quota;
import dev.weir.match.Route;
import dev.weir.match.Scope;
import dev.weir.request.Identity;
import dev.weir.rule.Defence;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Limits;
import dev.weir.rule.Load;
import dev.weir.rule.Policy;
import dev.weir.rule.Rates;
import dev.weir.rule.Reply;
import dev.weir.rule.Rule;
import dev.weir.rule.Success;
import dev.weir.rule.Tier;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the entries under {@code rules:} and {@code limiters:}, and collects the counters that they draw on. */
final class RuleReader {
    private static final List<String> LIMITER_SETTINGS =
            List.of("limit", "algorithm", "burst", "nodelay", "mode", "zone", "on-failure");

    /** A rule needs one of these, or it would do nothing. */
    private static final List<String> PURPOSES = List.of(
            "limit", "tiers", "login", "distinct", "honeypot", "params", "closed", "concurrency", "budget", "cache");

    private static final List<String> RULE_SETTINGS = Stream.of(
                    List.of("match", "except", "by", "cost", "response", "ipv6-prefix"),
                    LIMITER_SETTINGS,
                    PURPOSES,
                    List.of("success", "failure", "ban", "steps", "tarpit"))
            .flatMap(List::stream)
            .distinct()
            .toList();

    private final Defaults fileDefaults;
    private final boolean statesProxies;
    private final CounterList counters;

    RuleReader(Defaults fileDefaults, boolean statesProxies, CounterList counters) {
        this.fileDefaults = fileDefaults;
        this.statesProxies = statesProxies;
        this.counters = counters;
    }

    Policy limiter(String name, Setting setting) {
        Block block = setting.block(LIMITER_SETTINGS);
        Defaults defaults = fileDefaults.overriddenBy(block);
        List<Quota> quotas = new QuotaReader(block, defaults.zone()).read(block);
        if (quotas.isEmpty()) {
            throw block.require("limit").error("a limiter needs a limit");
        }
        Counters own = new Counters(Policy.ruleFor(name), defaults.onFailure(), false, counters);
        return new Policy(name, own.main(List.of(quotas)).limits(quotas), defaults.mode());
    }

    Rule rule(String name, Setting setting) {
        Block block = setting.block(RULE_SETTINGS);
        if (PURPOSES.stream().allMatch(purpose -> block.get(purpose).isEmpty())) {
            throw block.error("'limit' is missing");
        }
        if (!statesProxies) {
            String why = "behind an unlisted proxy this would lock out all its clients as one; state 'trusted-proxies'"
                    + " at the top of the file, as 'none' if there is none";
            block.forbid("ban", why);
            block.forbid("login", why);
        }
        forbidIdleSettings(block);
        Defaults defaults = fileDefaults.overriddenBy(block);
        Scope scope = new Scope(
                block.get("match").map(RuleReader::routes).orElse(List.of(Route.EVERYTHING)),
                block.get("except").map(RuleReader::routes).orElse(List.of()));
        Optional<Success> success = SuccessReader.read(block, scope);
        RuleContext context = new RuleContext(
                block, defaults, scope, new Counters(name, defaults.onFailure(), success.isPresent(), counters));
        Optional<LoginReader> login = block.get("login").map(s -> new LoginReader(s, context, success.orElseThrow()));
        Rates rates = rates(context, login);
        Defence defence = new DefenceReader(context, rates).read(login, success);
        Load load = new LoadReader(context).read();
        Rule.BodyUse bodyUse = bodyUse(rates.by(), context.keys);
        return new Rule(
                name,
                scope,
                defaults.mode(),
                block.get("response").map(RuleReader::reply).orElse(Reply.STANDARD),
                rates,
                defence,
                load,
                needs(context, rates, load),
                bodyUse,
                bodyUse != Rule.BodyUse.NONE || load.params() != null || defence.honeypot() != null);
    }

    private static void forbidIdleSettings(Block block) {
        if (!block.hasAny("limit", "tiers", "login")) {
            List.of("algorithm", "cost").forEach(name -> block.forbid(name, "this needs a 'limit'"));
            if (!block.hasAny("distinct", "budget", "concurrency")) {
                block.forbid("by", "nothing in this rule counts by a key; add a 'limit'");
            }
        }
    }

    private static Rates rates(RuleContext context, Optional<LoginReader> login) {
        Block block = context.block;
        KeySpec by = login.map(LoginReader::accountAndAddress)
                .or(() -> block.get("by").map(context::key))
                .orElseGet(() -> context.key("ip"));
        QuotaReader reader = new QuotaReader(block, context.defaults.zone());
        if (context.counters.reserving() && reader.algorithm().isBucket()) {
            throw block.require("algorithm").error("a bucket can't give a success back exactly; use sliding-window");
        }
        TierList list = TierList.read(block, reader, login.isPresent() ? LoginReader.LIMIT : List.of());
        Counters.Tiered counters = context.counters.main(list.quotas());
        List<Limits> limits = list.quotas().stream().map(counters::limits).toList();
        List<Tier> tiers = new ArrayList<>();
        list.conditions().forEach(when -> tiers.add(new Tier(when, limits.get(tiers.size()))));
        return new Rates(
                by,
                List.copyOf(tiers),
                limits.get(tiers.size()),
                counters.finalLimits(list.forPreflights()),
                block.get("cost").map(s -> cost(s, limits)).orElse(1L));
    }

    private static Set<Identity.Fact> needs(RuleContext context, Rates rates, Load load) {
        Set<Identity.Fact> needs = new HashSet<>();
        context.keys.stream().flatMap(KeySpec::parts).flatMap(KeyPart::needs).forEach(needs::add);
        rates.tiers().forEach(tier -> needs.add(tier.when().needs()));
        if (load.caching() != null) {
            // A hit may only be served behind the container's access control.
            needs.add(Identity.Fact.USER);
        }
        if (!needs.isEmpty() && context.scope.match().stream().anyMatch(Route::isFormLogin)) {
            throw context.block.error("the container answers j_security_check before it knows a user, a session or an"
                    + " attribute; count by ip or field:j_username");
        }
        return Set.copyOf(needs);
    }

    private static Rule.BodyUse bodyUse(KeySpec main, List<KeySpec> all) {
        if (main.hasField()) {
            return Rule.BodyUse.MAIN_KEY;
        }
        return all.stream().anyMatch(KeySpec::hasField) ? Rule.BodyUse.OTHER_KEYS : Rule.BodyUse.NONE;
    }

    private static List<Route> routes(Setting setting) {
        List<Route> routes = new ArrayList<>();
        for (Setting item : setting.nonEmptyList()) {
            Route route = item.as(Route::parse);
            // YAML splits [GET, POST /login] at the comma, and a lone GET would match every path.
            if (setting.list().size() > 1 && !item.text().contains("/")) {
                throw item.error("in a list every route needs a path; put quotes around one such as \"GET,POST /a\"");
            }
            routes.add(route);
        }
        return List.copyOf(routes);
    }

    private static long cost(Setting setting, List<Limits> limits) {
        long cost = setting.number(1, Quota.MAX_PERMITS);
        long most = limits.stream().mapToLong(Limits::maxCost).min().orElseThrow();
        if (cost > most) {
            throw setting.error("a cost of " + cost + " never fits a limit or burst of " + most + "; raise that");
        }
        return cost;
    }

    private static Reply reply(Setting setting) {
        Block block = setting.block("status", "message", "body", "content-type");
        int status = block.get("status").map(s -> (int) s.number(400, 599)).orElse(Reply.STANDARD.status());
        String message = block.get("message").map(Setting::text).orElse(Reply.STANDARD.message());
        if (block.get("body").isEmpty()) {
            block.forbid("content-type", "this describes a 'body', and there is none");
            return new Reply(status, message, null);
        }
        block.forbid("message", "the message is part of the standard body, which 'body' replaces; keep one");
        String type = block.get("content-type").map(s -> s.as(RuleReader::type)).orElse(type("text/plain"));
        return new Reply(
                status, message, new Reply.Body(type, block.require("body").textOrEmpty()));
    }

    private static String type(String text) {
        String type = text.toLowerCase(Locale.ROOT).replaceFirst("\\h*;\\h*charset=utf-8$", "");
        if (!type.matches("[\\w.+-]+/[\\w.+-]+")) {
            throw new IllegalArgumentException("expected a type such as application/json; the body is always UTF-8");
        }
        return type + ";charset=utf-8";
    }
}
