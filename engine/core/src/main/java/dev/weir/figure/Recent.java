package dev.weir.figure;

import dev.weir.report.Report;
import dev.weir.time.Micros;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What the sampled events say. A {@link Sampler} keeps them so few that one lock serves. */
public final class Recent {
    private static final long PERIOD = 150_000_000;
    private static final int LISTED = 25;
    private static final double[] BOUNDS = {1e-6, 5e-6, 2.5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 0.01, 0.05, 0.25, 1};

    private final Map<String, RuleCounts> rules;
    private final LongSupplier clock;
    private final Histogram latency = new Histogram(2);
    private double latencyNanos;
    private Period previous;
    private Period current;

    /** A rule's part of the recent past. */
    public record Share(long matched, long refused, long keys) {}

    Recent(Map<String, RuleCounts> rules, LongSupplier clock) {
        this.rules = rules;
        this.clock = clock;
        previous = new Period(clock.getAsLong(), rules);
        current = new Period(previous.start, rules);
    }

    /** Begins a new period if one is due. */
    synchronized Period roll() {
        long now = clock.getAsLong();
        if (now - current.start >= PERIOD) {
            previous = now - current.start < 2 * PERIOD ? current : new Period(now, rules);
            current = new Period(now, rules);
        }
        return current;
    }

    synchronized void refused(Seen key, int weight) {
        roll().refused(key, weight);
    }

    synchronized void served(Report.RouteCost cost) {
        roll().routes.add(cost.route(), cost);
    }

    synchronized void decided(long nanos, int weight) {
        roll().latency.recordValueWithCount(nanos, weight);
        latency.recordValueWithCount(nanos, weight);
        latencyNanos += (double) nanos * weight;
    }

    synchronized void forget(String rule, RuleCounts counts) {
        previous.forget(rule, counts);
        current.forget(rule, counts);
    }

    public synchronized long seconds() {
        return Math.max(1, (clock.getAsLong() - previous.start) / Micros.SECOND);
    }

    public synchronized Share share(String rule, RuleCounts counts) {
        Period.Counts since = previous.since(rule, counts);
        return new Share(
                since.matched(), since.objected(), since.objected() == 0 ? 0 : previous.refusedKeys(rule, current));
    }

    public synchronized List<Report.Offender> offenders() {
        return previous.offenders.top(current.offenders, LISTED).stream()
                .map(offence -> new Report.Offender(
                        offence.by().rule(), offence.by().text(), offence.by().address(), offence.count()))
                .toList();
    }

    synchronized List<Seen> refusedKeys() {
        return Stream.concat(previous.offenders.values(), current.offenders.values())
                .map(Period.Offence::by)
                .toList();
    }

    public synchronized List<Report.RouteCost> routes() {
        return previous.routes.top(current.routes, LISTED);
    }

    public synchronized Report.Latency latency() {
        Histogram lately = previous.latency.copy();
        lately.add(current.latency);
        return new Report.Latency(
                latency.getTotalCount(),
                latencyNanos / 1e9,
                DoubleStream.of(BOUNDS)
                        .mapToObj(bound ->
                                new Report.Bucket(bound, latency.getCountBetweenValues(0, (long) (bound * 1e9))))
                        .toList(),
                lately.getValueAtPercentile(50) / 1e9,
                lately.getValueAtPercentile(99) / 1e9);
    }
}
