package dev.weir.cli.replay;

import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.HdrHistogram.PackedHistogram;

/** The peaks of all the keys under one tier's limits, or under one budget. */
final class Gauge {
    private static final int TOGETHER = 32;
    private static final List<Window> USUAL = LongStream.of(1, 60, 3600, 86_400)
            .mapToObj(seconds -> Window.of(Duration.ofSeconds(seconds)))
            .toList();

    final List<Quota> quotas;

    /** The quotas' and the usual ones, shortest first. */
    final List<Window> windows;

    private final Peaks peaks;
    private final States live = new States();
    private final long[] keys = new long[TOGETHER];
    private final long[] times = new long[TOGETHER];
    private final long[] amounts = new long[TOGETHER];
    private int waiting;

    /** Of the keys that have been retired: one for each window, and then for the burst. */
    private final PackedHistogram[] histograms;

    private final long[] highest;

    Gauge(List<Quota> quotas) {
        this.quotas = quotas;
        Map<Long, Window> byLength = new TreeMap<>();
        USUAL.forEach(window -> byLength.put(window.micros(), window));
        quotas.forEach(quota -> byLength.put(quota.window().micros(), quota.window()));
        windows = List.copyOf(byLength.values());
        double refill = quotas.isEmpty()
                ? 0
                : (double) quotas.get(0).permits() / quotas.get(0).window().micros();
        peaks = new Peaks(windows.stream().mapToLong(Window::micros).toArray(), refill);
        histograms = new PackedHistogram[windows.size() + 1];
        Arrays.setAll(histograms, i -> new PackedHistogram(3));
        highest = new long[histograms.length];
    }

    /** Takes the key's hash. Uses are applied several at a time, and it returns how many new keys that has found. */
    int add(long key, long now, long amount) {
        keys[waiting] = key;
        times[waiting] = now;
        amounts[waiting++] = amount;
        return waiting == TOGETHER ? apply() : 0;
    }

    private int apply() {
        int before = live.size();
        live.fetch(keys, waiting);
        for (int i = 0; i < waiting; i++) {
            int place = live.find(keys[i]);
            long[] state = live.at(place);
            live.put(place, keys[i], peaks.add(state.length == 0 ? peaks.fresh() : state, times[i], amounts[i]));
        }
        waiting = 0;
        return live.size() - before;
    }

    LongStream lastSeen() {
        return live.all().mapToLong(Peaks::lastSeen);
    }

    /** Forgets the keys that haven't been seen after {@code time}, apart from their peaks. Returns how many. */
    int retire(long time) {
        int before = live.size();
        apply();
        live.keep(state -> {
            boolean stays = Peaks.lastSeen(state) > time;
            for (int row = 0; !stays && row < histograms.length; row++) {
                histograms[row].recordValue(Peaks.peak(state, row));
                highest[row] = Math.max(highest[row], Peaks.peak(state, row));
            }
            return stays;
        });
        return before - live.size();
    }

    long keys() {
        return histograms[0].getTotalCount();
    }

    /** The peak that this share of the keys stays within. The row after the last window is the burst. */
    long percentile(int row, double percent) {
        return percent == 100 ? highest[row] : Math.min(highest[row], histograms[row].getValueAtPercentile(percent));
    }

    /** The highest peak that is at most {@code bound}, which must be no lower than the lowest. */
    long highestUpTo(int row, long bound) {
        return percentile(row, 100 * (keys() - keysAbove(row, bound) - 0.5) / keys());
    }

    long keysAbove(int row, long limit) {
        return limit >= highest[row] ? 0 : Math.max(1, keys() - histograms[row].getCountBetweenValues(0, limit));
    }
}
