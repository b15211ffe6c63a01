package dev.weir.gate;

import dev.weir.match.Route;
import dev.weir.request.Identity;
import dev.weir.rule.Load;
import dev.weir.rule.Rule;
import java.util.List;
import java.util.function.Predicate;

/** What rules ask of the place where Weir is installed. Each method gives the names of those that ask it. */
public final class Demands {
    private final List<Rule> rules;

    Demands(List<Rule> rules) {
        this.rules = rules;
    }

    public List<String> rulesThatNeed(Identity.Fact fact) {
        return names(rule -> rule.needs().contains(fact));
    }

    /** Those for {@code j_security_check}, which a filter never sees. */
    public List<String> rulesOnFormLogin() {
        return names(rule -> rule.scope().match().stream().anyMatch(Route::isFormLogin));
    }

    /** Those that must be decided before a password is checked. */
    public List<String> rulesThatCountFailures() {
        return names(rule -> rule.defence().success() != null);
    }

    public List<String> rulesThatReadBody() {
        return names(Rule::readsBody);
    }

    /** Those that must learn how or when a request ends. */
    public List<String> rulesThatNeedResponse() {
        return names(rule -> {
            Load load = rule.load();
            return rule.defence().success() != null
                    || rule.defence().challenge() != null
                    || load.concurrency() != null
                    || load.budget() != null
                    || load.caching() != null;
        });
    }

    private List<String> names(Predicate<Rule> which) {
        return rules.stream().filter(which).map(Rule::name).toList();
    }
}
