package dev.weir.config;

import static dev.weir.time.Micros.SECOND;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.rule.Ban;
import dev.weir.rule.Challenge;
import dev.weir.rule.Defence;
import dev.weir.rule.Delay;
import dev.weir.rule.KeyPart;
import dev.weir.rule.Mark;
import dev.weir.rule.Mode;
import dev.weir.rule.Rates;
import dev.weir.rule.SideLimit;
import dev.weir.rule.Success;
import dev.weir.rule.Tarpit;
import dev.weir.setting.Amounts;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Reads a rule's {@code ban}, {@code distinct}, {@code steps}, {@code tarpit} and {@code honeypot}. */
record DefenceReader(RuleContext context, Rates rates) {
    private static final long FIRST_BAN = 60 * SECOND;
    private static final long LONGEST_BAN = 3600 * SECOND;
    private static final long CHALLENGE_VALID = 600 * SECOND;
    private static final Duration LONGEST_TARPIT = Duration.ofMinutes(1);

    Defence read(Optional<LoginReader> login, Optional<Success> success) {
        Block rule = context.block;
        if (!rule.hasAny("login", "limit", "tiers", "distinct")) {
            List.of("ban", "success", "steps").forEach(name -> rule.forbid(name, "this needs a 'limit'"));
        }
        Optional<Ban> ban = rule.get("ban").isPresent()
                ? ban(rule.require("ban"))
                : login.map(unused -> ban(FIRST_BAN, LONGEST_BAN));
        Optional<Block> steps = rule.get("steps").map(s -> s.block("delay", "challenge"));
        return new Defence(
                login.map(LoginReader::sides)
                        .orElseGet(() -> rule.get("distinct").map(this::distinct).stream()
                                .toList()),
                login.map(LoginReader::familiar).orElse(List.of()),
                success.orElse(null),
                ban.orElse(null),
                steps.flatMap(block -> block.get("delay")).map(this::delay).orElse(null),
                steps.flatMap(block -> block.get("challenge"))
                        .map(this::challenge)
                        .orElse(null),
                rule.get("tarpit").map(s -> s.as(DefenceReader::tarpit)).orElse(null),
                rule.get("honeypot").map(s -> s.as(DefenceReader::field)).orElse(null));
    }

    private Optional<Ban> ban(Setting setting) {
        if (!setting.isBlock() && (setting.text().equalsIgnoreCase("none") || !setting.flag())) {
            return Optional.empty();
        }
        if (rates.by().parts().noneMatch(KeyPart::isPersonal)) {
            throw setting.error("strangers share this rule's key, so anyone could get it banned for all of them;"
                    + " add '+ ip' to 'by', or drop the ban");
        }
        if (!setting.isBlock()) {
            return Optional.of(ban(FIRST_BAN, LONGEST_BAN));
        }
        Block block = setting.block("first", "max");
        long first = block.get("first").map(s -> s.micros("1s", "365days")).orElse(FIRST_BAN);
        long max = block.get("max").map(s -> s.micros("1s", "365days")).orElse(Math.max(first, LONGEST_BAN));
        if (first > max) {
            throw setting.error("'first' (1min unless set) is longer than 'max'");
        }
        return Optional.of(ban(first, max));
    }

    private Ban ban(long first, long max) {
        // Or enforcing a rule would make real the bans of its trial.
        String purpose = context.defaults.mode() == Mode.SHADOW ? "shadow-ban" : "ban";
        return new Ban(first, context.counters.single(purpose, Quota.of(Algorithm.BAN, 1, window(max))));
    }

    private SideLimit distinct(Setting setting) {
        Block block = setting.block("of", "limit");
        List<Quota> quotas = new QuotaReader(Algorithm.DISTINCT, context.defaults.zone()).read(block.require("limit"));
        return new SideLimit(
                rates.by(),
                context.counters.limits("distinct", quotas),
                context.key(block.require("of")),
                false,
                SideLimit.Sources.UNFAMILIAR);
    }

    private Delay delay(Setting setting) {
        Block block = setting.block("after", "first", "max");
        long first = block.get("first").map(s -> s.micros("1ms", "1min")).orElse(SECOND);
        long max = block.get("max").map(s -> s.micros("1ms", "1min")).orElse(Math.max(first, 8 * SECOND));
        if (first > max) {
            throw setting.error("'first' (1s unless set) is longer than 'max'");
        }
        return new Delay(after(block), first, max);
    }

    private Challenge challenge(Setting setting) {
        Block block = setting.block("after", "redirect", "valid");
        long valid = block.get("valid").map(s -> s.micros("1s", "30days")).orElse(CHALLENGE_VALID);
        Quota quota = Quota.of(Algorithm.LEASE, 1, window(valid));
        return new Challenge(
                after(block),
                block.get("redirect").map(s -> s.as(DefenceReader::localPath)).orElse(null),
                new Mark(context.key("ip"), context.counters.single("challenge", quota), false));
    }

    private long after(Block step) {
        long after = step.require("after").number(0, Quota.MAX_PERMITS);
        long limit = rates.otherwise().firstBurst() / rates.cost();
        if (after >= limit) {
            throw step.require("after")
                    .error("the first window of 'limit' lets " + limit
                            + " through, so this step is never reached; lower 'after'");
        }
        return after;
    }

    private static String localPath(String text) {
        if (!text.matches("/(?![/\\\\])\\p{Graph}*")) {
            throw new IllegalArgumentException("expected a path on this site, such as /captcha, in ASCII");
        }
        return text;
    }

    private static Tarpit tarpit(String text) {
        String[] ends = text.split("\\h*(\\.\\.\\.?|…|-|–| to )\\h*", -1);
        if (ends.length > 2) {
            throw new IllegalArgumentException("expected a time, or a range such as 1s..3s");
        }
        Duration least = Amounts.duration(ends[0]);
        Duration most = Amounts.duration(ends[ends.length - 1]);
        if (least.compareTo(most) > 0 || most.compareTo(LONGEST_TARPIT) > 0) {
            throw new IllegalArgumentException("write the shorter time first, and keep both within 1min");
        }
        return new Tarpit(TimeUnit.MICROSECONDS.convert(least), TimeUnit.MICROSECONDS.convert(most));
    }

    private static String field(String text) {
        String name = text.replaceFirst("^field:\\h*", "");
        if (!name.matches("[^\\h,]+")) {
            throw new IllegalArgumentException("expected the name of one form field");
        }
        return name;
    }

    private static Window window(long micros) {
        return Window.of(Duration.ofMillis(micros / 1000));
    }
}
