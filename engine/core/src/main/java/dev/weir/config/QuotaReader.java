package dev.weir.config;

import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.setting.Amounts;
import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code limit} and {@code burst} under one rule's {@code algorithm}. */
final class QuotaReader {
    private static final int MAX_WINDOWS = 8;
    private static final int MAX_DISTINCT = 1000;
    private static final Pattern RATE = Pattern.compile(
            "(\\d|\\d[\\d.,_'\\h]*\\d)\\h*(?:r|reqs?|requests?)?\\h*(?:/|per\\h)\\h*([^/,]+)",
            Pattern.CASE_INSENSITIVE);

    private final Optional<Setting> ruleBurst;
    private final ZoneId zone;
    private final Algorithm algorithm;
    private final boolean queues;

    /** For a limit whose algorithm the user doesn't choose. */
    QuotaReader(Algorithm algorithm, ZoneId zone) {
        this.algorithm = algorithm;
        this.zone = zone;
        ruleBurst = Optional.empty();
        queues = false;
    }

    QuotaReader(Block rule, ZoneId zone) {
        ruleBurst = rule.get("burst");
        this.zone = zone;
        algorithm = rule.get("algorithm").map(s -> s.choice(Algorithm.RATES)).orElse(Algorithm.SLIDING_WINDOW);
        if (algorithm != Algorithm.LEAKY_BUCKET) {
            rule.forbid("nodelay", "only 'algorithm: leaky-bucket' delays requests");
        }
        if (algorithm != Algorithm.FIXED_WINDOW) {
            rule.forbid("zone", "only 'algorithm: fixed-window' follows the calendar");
        }
        queues = algorithm == Algorithm.LEAKY_BUCKET
                && !rule.get("nodelay").map(Setting::flag).orElse(false);
    }

    Algorithm algorithm() {
        return algorithm;
    }

    /** Reads the rule's own limit or a tier's. A tier without a burst takes the rule's. */
    List<Quota> read(Block tier) {
        return read(tier.require("limit"), tier.get("burst").or(() -> ruleBurst));
    }

    List<Quota> read(Setting limit) {
        return read(limit, Optional.empty());
    }

    List<Quota> read(List<String> builtIn) {
        return builtIn.stream().map(rate -> quota(rate, 0)).toList();
    }

    private List<Quota> read(Setting limit, Optional<Setting> burst) {
        List<Setting> rates = limit.nonEmptyList();
        if (rates.size() == 1 && rates.get(0).text().equalsIgnoreCase("unlimited")) {
            return List.of();
        }
        if (rates.size() > (algorithm.isRate() ? MAX_WINDOWS : 1)) {
            throw limit.error(
                    algorithm.isRate() ? "there can be at most " + MAX_WINDOWS + " windows" : "give one rate");
        }
        List<Long> bursts = burst.map(s -> bursts(s, rates.size())).orElse(List.of());
        List<Quota> quotas = new ArrayList<>();
        for (Setting rate : rates) {
            Quota quota = rate.as(text -> quota(text, bursts.isEmpty() ? 0 : bursts.get(quotas.size())));
            if (quotas.stream().anyMatch(earlier -> earlier.window().equals(quota.window()))) {
                throw rate.error("'" + rate.text() + "' repeats a window; keep one limit for each");
            }
            quotas.add(quota);
        }
        return quotas;
    }

    private List<Long> bursts(Setting burst, int windows) {
        if (!algorithm.isBucket()) {
            throw burst.error("only buckets have a burst; add 'algorithm: token-bucket'");
        }
        if (burst.list().size() != windows) {
            throw burst.error("give one burst for each of the limit's " + windows + " windows, in the same order");
        }
        return burst.list().stream().map(s -> s.number(1, Quota.MAX_PERMITS)).toList();
    }

    /** Takes 0 for the default burst. */
    private Quota quota(String text, long burst) {
        Matcher rate = RATE.matcher(text);
        if (!rate.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a rate such as 5/min or 100/10s; write several as a list, [3/s, 60/min]");
        }
        long permits = Amounts.count(rate.group(1));
        if (!algorithm.isRate() && permits > MAX_DISTINCT) {
            throw new IllegalArgumentException("a limit on distinct values is at most " + MAX_DISTINCT);
        }
        Window window = Window.of(Amounts.span(rate.group(2)), zone);
        long usual = algorithm == Algorithm.LEAKY_BUCKET ? 1 : permits;
        return new Quota(algorithm, permits, window, burst == 0 ? usual : burst, queues);
    }
}
