package dev.weir.cli.replay;

import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.cli.replay.Report.Peak;
import dev.weir.cli.replay.Report.Rates;
import dev.weir.cli.rules.Quotas;
import dev.weir.cli.text.Words;
import dev.weir.rule.Budget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a gauge, and suggests limits from it.
 *
 * @param shared whether the rule has few keys by design, so that a few are enough to go by
 * @param span the time that the logs cover, in microseconds
 */
record Advice(Gauge gauge, String unit, boolean shared, long span) {
    static final String TIME = "milliseconds";
    static final int ENOUGH_KEYS = 20;

    /** In a small log one scraper is over 1% of the keys, and would set the limit that is meant to stop it. */
    private static final int OUTLIER = 10;

    static final String METHOD =
            "A key's peak is the most that it asked for in any span of that length, refused or not."
                    + " A suggestion is twice the peak that 99% of keys stay within, or 3 more if that is higher, rounded up."
                    + " It takes " + ENOUGH_KEYS
                    + " keys and a log as long as the window. Keys at over " + OUTLIER + " times the 90% peak are left"
                    + " out, so look at who is refused.";

    /** Twice a peak of one or two would leave no room for a double click and a retry. */
    private static final int LEAST_MARGIN = 3;

    Rates rates(String tier) {
        List<Peak> peaks = new ArrayList<>();
        Map<String, Long> limits = new LinkedHashMap<>();
        for (int row = 0; row < gauge.windows.size(); row++) {
            Window window = gauge.windows.get(row);
            Quota own = gauge.quotas.stream()
                    .filter(quota -> quota.window().equals(window))
                    .findFirst()
                    .orElse(null);
            // Yesterday's log is a little short of a day.
            boolean covered = span >= window.micros() * 0.9;
            if (covered || own != null) {
                Long limit = own == null || own.algorithm().isBucket() ? null : own.permits();
                Peak peak = peak(row, Quotas.window(window), limit, covered);
                peaks.add(peak);
                Long suggested = peak.suggested();
                if (suggested != null && (own != null || gauge.quotas.isEmpty())) {
                    limits.values().removeIf(shorter -> shorter >= suggested);
                    limits.put(peak.window(), suggested);
                } else if (own != null && !limits.isEmpty()) {
                    limits.put(peak.window(), shown(own.permits()));
                }
            }
        }
        if (gauge.quotas.size() != 1 || !gauge.quotas.get(0).algorithm().isBucket()) {
            return new Rates(tier, unit, gauge.keys(), peaks, setting(limits));
        }
        Quota bucket = gauge.quotas.get(0);
        Peak burst = peak(gauge.windows.size(), "burst", bucket.burst(), true);
        peaks.add(burst);
        List<String> lines = List.of("limit: " + Quotas.rate(bucket), "burst: " + burst.suggested());
        return new Rates(tier, unit, gauge.keys(), peaks, burst.suggested() == null ? List.of() : lines);
    }

    private List<String> setting(Map<String, Long> limits) {
        List<String> rates = new ArrayList<>();
        limits.forEach((window, amount) ->
                rates.add((unit.equals(TIME) ? Words.duration(amount * 1000) : amount) + "/" + window));
        String value = rates.size() == 1 ? rates.get(0) : rates.toString();
        return rates.isEmpty() ? List.of() : List.of((unit.equals(TIME) ? "budget: " : "limit: ") + value);
    }

    private Peak peak(int row, String name, @Nullable Long limit, boolean covered) {
        long p99 = shown(gauge.percentile(row, 99));
        long ordinary = OUTLIER * gauge.percentile(row, 90);
        long peak = shared || gauge.percentile(row, 99) <= ordinary ? p99 : shown(gauge.highestUpTo(row, ordinary));
        Long suggested = covered && (shared || gauge.keys() >= ENOUGH_KEYS)
                ? roundedUp(Math.max(2 * peak, unit.equals(TIME) ? 10 : peak + LEAST_MARGIN))
                : null;
        return new Peak(
                name,
                shown(gauge.percentile(row, 50)),
                shown(gauge.percentile(row, 90)),
                p99,
                shown(gauge.percentile(row, 100)),
                limit == null ? null : shown(limit),
                limit == null ? null : gauge.keysAbove(row, limit),
                suggested,
                suggested == null ? null : gauge.keysAbove(row, suggested * permitsPerUnit()));
    }

    private long permitsPerUnit() {
        return unit.equals(TIME) ? 1000 / Budget.UNIT_MICROS : 1;
    }

    private long shown(long permits) {
        return (permits + permitsPerUnit() - 1) / permitsPerUnit();
    }

    private static long roundedUp(long number) {
        long power = (long) Math.pow(10, Long.toString(number).length() - 1);
        return DoubleStream.of(1, 1.5, 2, 3, 4, 5, 6, 8, 10)
                .mapToLong(step -> (long) (step * power))
                .filter(round -> round >= number)
                .findFirst()
                .orElseThrow();
    }
}
