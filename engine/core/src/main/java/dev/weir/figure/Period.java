package dev.weir.figure;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.report.Report;
import java.util.HashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** What happened in one stretch of time. The recent past is the current period and the one before. */
final class Period {
    final long start;
    final Tally<Offence> offenders = new Tally<>(
            (earlier, later) -> new Offence(later.by(), earlier.count() + later.count(), false), Offence::count);
    final Tally<Report.RouteCost> routes = new Tally<>(Period::plus, Report.RouteCost::seconds);
    final Histogram latency = new Histogram(2);

    private final Map<String, UltraLogLog> refusedKeys = new HashMap<>();

    /** By rule, the keys that sampling has passed over: one that is sampled just once stands for as many as its weight. */
    private final Map<String, Long> unseenKeys = new HashMap<>();

    private final Map<String, Counts> atStart = new HashMap<>();

    record Offence(Seen by, long count, boolean once) {}

    record Counts(long matched, long objected) {}

    Period(long start, Map<String, RuleCounts> rules) {
        this.start = start;
        rules.forEach((name, counts) -> atStart.put(name, new Counts(counts.matched(), counts.objected())));
    }

    private static Report.RouteCost plus(Report.RouteCost earlier, Report.RouteCost later) {
        return new Report.RouteCost(
                later.route(),
                earlier.requests() + later.requests(),
                earlier.seconds() + later.seconds(),
                later.rules());
    }

    void refused(Seen key, int weight) {
        Offence before = offenders.get(key.name());
        unseenKeys.merge(key.rule(), before == null ? weight - 1 : before.once() ? 1 - before.count() : 0, Long::sum);
        offenders.add(key.name(), new Offence(key, weight, true));
        refusedKeys
                .computeIfAbsent(key.rule(), rule -> sketch())
                .add(Hashing.komihash5_0().hashCharsToLong(key.text()));
    }

    private static UltraLogLog sketch() {
        return UltraLogLog.create(9);
    }

    Counts since(String rule, RuleCounts now) {
        Counts then = atStart.getOrDefault(rule, new Counts(0, 0));
        return new Counts(now.matched() - then.matched(), now.objected() - then.objected());
    }

    /** About how many different keys the rule refused in this period and a later one. */
    long refusedKeys(String rule, Period later) {
        UltraLogLog both = sketch();
        both.add(refusedKeys.getOrDefault(rule, both)).add(later.refusedKeys.getOrDefault(rule, both));
        return Math.round(both.getDistinctCountEstimate())
                + unseenKeys.getOrDefault(rule, 0L)
                + later.unseenKeys.getOrDefault(rule, 0L);
    }

    /** Starts the rule's part afresh, from these counts. */
    void forget(String rule, RuleCounts counts) {
        atStart.put(rule, new Counts(counts.matched(), counts.objected()));
        offenders.removeIf(offence -> offence.by().rule().equals(rule));
        refusedKeys.remove(rule);
        unseenKeys.remove(rule);
    }
}
