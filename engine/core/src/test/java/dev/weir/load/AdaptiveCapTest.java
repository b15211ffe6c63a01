package dev.weir.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A simulated backend with so many workers and a queue, and clients that always have more to send. */
class AdaptiveCapTest {
    private static final long SERVICE = 50_000;
    private static final long PHASE = 60_000_000;

    private record Job(long round, long started, long ends) {}

    private final AdaptiveCap cap = new AdaptiveCap(2, 200);
    private final Random random = new Random(5);
    private final Queue<Job> waiting = new ArrayDeque<>();
    private final Queue<Job> running = new PriorityQueue<>(Comparator.comparingLong(Job::ends));
    private long now;

    @ParameterizedTest
    @CsvSource({"4, 0.2", "8, 0", "20, 0.2", "20, 0.9", "64, 0.5", "120, 0.2"})
    void followsABackendWhoseWorkersHalveAndRecover(int workers, double spread) {
        phase(workers, SERVICE, spread);
        phase(workers / 2, SERVICE, spread);
        phase(workers, SERVICE, spread);
    }

    @ParameterizedTest
    @CsvSource({"8, 0.2", "40, 0.5"})
    void followsABackendWhoseSpeedHalvesAndRecovers(int workers, double spread) {
        phase(workers, SERVICE, spread);
        phase(workers, 2 * SERVICE, spread);
        phase(workers, SERVICE, spread);
    }

    /** Judges the whole phase, the time to adapt included. */
    private void phase(int workers, long service, double spread) {
        long end = now + PHASE;
        long done = 0;
        long latencies = 0;
        while (now < end) {
            while (waiting.size() + running.size() < cap.cap()) {
                waiting.add(new Job(cap.started(), now, 0));
            }
            while (running.size() < workers && !waiting.isEmpty()) {
                Job job = waiting.remove();
                long takes = (long) (service * (1 + spread * (2 * random.nextDouble() - 1)));
                running.add(new Job(job.round(), job.started(), now + takes));
            }
            Job job = running.remove();
            now = job.ends();
            cap.finished(job.round(), now - job.started());
            latencies += now - job.started();
            done++;
        }
        double throughput = done / ((double) workers * PHASE / service);
        double slowdown = (double) latencies / done / service;
        assertThat(throughput).as("of the possible throughput").isGreaterThanOrEqualTo(0.9);
        assertThat(slowdown).as("times the unloaded latency").isLessThanOrEqualTo(2);
    }
}
