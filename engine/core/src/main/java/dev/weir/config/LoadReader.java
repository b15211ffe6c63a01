package dev.weir.config;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.cache.CachePolicy;
import dev.weir.param.Params;
import dev.weir.rule.Budget;
import dev.weir.rule.Caching;
import dev.weir.rule.Concurrency;
import dev.weir.rule.KeyPart;
import dev.weir.rule.KeySpec;
import dev.weir.rule.Load;
import dev.weir.setting.Amounts;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import dev.weir.store.Counter;
import dev.weir.time.Micros;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Reads a rule's {@code closed}, {@code params}, {@code concurrency}, {@code budget} and {@code cache}. */
record LoadReader(RuleContext context) {
    private static final long CLOSED_SECONDS = 60;
    private static final int MOST_AT_ONCE = 10_000;
    private static final int ADAPTIVE_MIN = 2;
    private static final int ADAPTIVE_MAX = 200;
    private static final int LONGEST_USUAL_QUEUE = 10;
    private static final long WAIT_MICROS = 1_000_000;
    private static final long LEASE_MICROS = 10_000_000;

    private enum Scope {
        CLUSTER,
        NODE
    }

    Load read() {
        Block rule = context.block;
        return new Load(
                rule.get("closed").map(LoadReader::closed).orElse(0L),
                rule.get("params").map(Params::read).orElse(null),
                rule.get("concurrency").map(this::concurrency).orElse(null),
                rule.get("budget").map(s -> s.as(this::budget)).orElse(null),
                rule.get("cache").map(this::caching).orElse(null));
    }

    private static long closed(Setting setting) {
        if (Character.isDigit(setting.text().charAt(0))) {
            return setting.micros("1s", "7days") / Micros.SECOND;
        }
        return setting.flag() ? CLOSED_SECONDS : 0;
    }

    private Concurrency concurrency(Setting setting) {
        Block block = setting.isBlock()
                ? setting.block("max", "min", "adaptive", "queue", "wait", "by", "scope", "lease")
                : setting.standingFor(setting.text().equalsIgnoreCase("adaptive") ? "adaptive" : "max");
        // With nothing else to count by it, the rule's key can only be meant for the cap.
        boolean keyIsOurs = !context.block.hasAny("limit", "tiers", "login", "distinct", "budget");
        Optional<Setting> rulesKey = context.block.get("by").filter(unused -> keyIsOurs);
        if (rulesKey.isPresent()) {
            block.forbid("by", "the rule's own 'by' then does nothing; keep one of the two");
        }
        Optional<Setting> by = block.get("by").or(() -> rulesKey);
        boolean adaptive = block.get("adaptive")
                .map(s -> s.text().equalsIgnoreCase("adaptive") || s.flag())
                .orElse(false);
        int max = adaptive && block.get("max").isEmpty()
                ? ADAPTIVE_MAX
                : (int) block.require("max").number(1, MOST_AT_ONCE);
        int min = max;
        if (adaptive) {
            min = block.get("min").map(s -> (int) s.number(1, max)).orElse(Math.min(ADAPTIVE_MIN, max));
            by.ifPresent(key -> {
                throw key.error("an adaptive cap is for the whole rule, since it follows the backend's latency");
            });
            block.forbid("scope", "each node finds its own adaptive cap");
        } else {
            block.forbid("min", "this needs 'adaptive: true'");
        }
        int queue =
                block.get("queue").map(s -> (int) s.number(0, MOST_AT_ONCE)).orElse(Math.min(max, LONGEST_USUAL_QUEUE));
        if (queue == 0) {
            block.forbid("wait", "with 'queue: 0' no request waits");
        }
        boolean local =
                adaptive || block.get("scope").map(s -> s.choice(Scope.class)).orElse(Scope.CLUSTER) == Scope.NODE;
        if (local) {
            block.forbid("lease", "only a cap for the cluster has leases");
        }
        return new Concurrency(
                by.map(context::key).orElseGet(() -> context.key("global")),
                min,
                max,
                queue,
                block.get("wait").map(s -> s.micros("1ms", "5min")).orElse(WAIT_MICROS),
                local ? null : leases(block, max));
    }

    private Counter leases(Block block, int max) {
        long life = block.get("lease").map(s -> s.micros("1s", "1h")).orElse(LEASE_MICROS);
        return context.counters.single(
                "work", Quota.of(Algorithm.LEASE, max, Window.of(Duration.ofMillis(life / 1000))));
    }

    private Budget budget(String text) {
        String[] parts = text.split("(?i)\\h*(/|\\hper\\h)\\h*", -1);
        if (parts.length != 2) {
            throw new IllegalArgumentException("expected server time per window, such as 10s/min");
        }
        Duration time = Amounts.duration(parts[0]);
        if (time.toMillis() < 10 || time.compareTo(Duration.ofHours(20)) > 0) {
            throw new IllegalArgumentException("a budget is from 10ms to 20h of server time");
        }
        Quota quota = Quota.of(
                Algorithm.SLIDING_WINDOW,
                TimeUnit.MICROSECONDS.convert(time) / Budget.UNIT_MICROS,
                Window.of(Amounts.span(parts[1]), context.defaults.zone()));
        return new Budget(context.counters.single("budget@settled", quota), context.counters.single("budget", quota));
    }

    private Caching caching(Setting setting) {
        CachePolicy policy = CachePolicy.read(setting);
        return new Caching(policy, policy.owner().map(this::owner).orElse(null));
    }

    private KeySpec owner(Setting setting) {
        KeySpec owner = context.key(setting);
        Predicate<KeyPart> namesOnePerson = part -> part.isPersonal() && !part.isAlwaysPresent();
        if (owner.alternatives().stream().anyMatch(parts -> parts.stream().noneMatch(namesOnePerson))) {
            throw setting.error("different people share an address, and anyone can send a path, query or field;"
                    + " use 'everyone', or a key such as 'user'");
        }
        return owner;
    }
}
