package dev.weir.console.api;

import dev.weir.console.http.Arguments;
import dev.weir.console.http.Fault;
import dev.weir.console.site.Site;
import dev.weir.report.WeirMXBean;
import dev.weir.setting.Amounts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an operator can do. The engine checks the values, and logs who did it. */
enum Action {
    /** A POST, since the key may be a secret, and URLs end up in access logs. */
    LOOK_UP("site", "key", "with"),
    RESET("site", "key", "with", "rule"),
    BAN("site", "subject", "for"),
    LIFT("site", "subject", "rule"),
    CLOSE("site", "route", "for"),
    REOPEN("site", "route"),
    PURGE("site", "kind", "value");

    @SuppressWarnings("ImmutableEnumChecker") // never written to
    private final String[] members;

    Action(String... members) {
        this.members = members;
    }

    static List<String> names() {
        return Stream.of(values())
                .map(action -> action.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
    }

    static Action named(String name) {
        int index = names().indexOf(name);
        if (index < 0) {
            throw new Fault(404, "there is no such action; there are " + names());
        }
        return values()[index];
    }

    Map<String, ?> take(Site site, String who, Arguments given) {
        given.only(members);
        String rule = given.optional("rule");
        String with = given.optional("with");
        return switch (this) {
            case LOOK_UP -> {
                String key = given.required("key");
                yield Map.of("usage", site.usage(rule, weir -> weir.lookUp(key, with)), "orders", site.bansOn(key));
            }
            case RESET -> Map.of("usage", site.usage(rule, weir -> weir.reset(who, rule, given.required("key"), with)));
            case BAN -> order(site, rule, weir -> weir.ban(who, given.required("subject"), seconds(given)));
            case LIFT -> order(site, rule, weir -> weir.lift(who, rule, given.required("subject")));
            case CLOSE -> order(site, rule, weir -> weir.close(who, given.required("route"), seconds(given)));
            case REOPEN -> order(site, rule, weir -> weir.reopen(who, given.required("route")));
            case PURGE -> order(site, rule, weir -> weir.purge(who, given.required("kind"), given.optional("value")));
        };
    }

    private static Map<String, Boolean> order(Site site, String rule, Predicate<WeirMXBean> order) {
        return Map.of("everywhere", site.order(rule, order));
    }

    private static long seconds(Arguments given) {
        return Amounts.duration(given.required("for").strip()).toSeconds();
    }
}
