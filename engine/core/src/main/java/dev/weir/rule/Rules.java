package dev.weir.rule;

import dev.weir.address.Networks;
import dev.weir.address.Proxies;
import dev.weir.body.BodyLimits;
import dev.weir.key.KeyText;
import dev.weir.store.Counter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A whole rules file, apart from the store's settings.
 *
 * @param mode the default for rules, and what becomes of {@code deny}
 * @param maxWaiting how many threads may be kept waiting at once, if the file says
 * @param counters all that the rules and limiters draw on
 */
public record Rules(
        List<Rule> rules,
        Map<String, Policy> limiters,
        List<Counter> counters,
        Mode mode,
        Proxies proxies,
        Networks allow,
        Networks deny,
        HeaderStyle headers,
        Cors cors,
        BodyLimits body,
        KeyText keyText,
        Optional<String> namespace,
        Optional<Integer> maxWaiting) {}
