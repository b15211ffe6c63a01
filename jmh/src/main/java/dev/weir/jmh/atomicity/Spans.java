package dev.weir.jmh.atomicity;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Sends one key a {@link Load} in real time, so that permits come back, and reports its {@link Audit}. JMH adds
 * counters up, so {@code mostInSpan} is right for one iteration only.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Spans {
    private static final int WARM_UP_CALLS = 200;

    @Param({"memory", "redis", "hazelcast"})
    public String store;

    /** Or any peer on that store, but for Guava. */
    @Param({"weir-sliding-window", "weir-sliding-log", "weir-fixed-window", "weir-token-bucket", "weir-leaky-bucket"})
    public String limiter;

    @Param({"edge", "steady"})
    public String load;

    @Param("100")
    public long limit;

    /** Tomcat's fast limiter rounds a window up to a power of two. Its exact one needs whole seconds. */
    @Param("1024")
    public long millis;

    /** In memory there is only one. */
    @Param("2")
    public int nodes;

    /** The threads that share the load. */
    @Param("16")
    public int callers;

    private Deployment deployment;
    private Contender contender;
    private Limit quota;

    @Setup(Level.Iteration)
    public void start() throws Exception {
        quota = new Limit(limit, Duration.ofMillis(millis));
        deployment = Deployment.start(store);
        contender = deployment.balanced(nodes, node -> deployment.contender(node, limiter, quota));
        // Short calls make a sharper audit.
        for (int n = 0; n < WARM_UP_CALLS; n++) {
            contender.admits("warm-" + n);
        }
    }

    @TearDown(Level.Iteration)
    public void stop() throws Exception {
        deployment.stop();
    }

    @Benchmark
    public void audit(Findings findings) throws InterruptedException {
        Audit audit = new Audit(send(Load.named(load).times(limit, millis * 1000)), Promise.of(limiter), quota);
        findings.admitted = audit.admitted();
        findings.allowed = audit.allowed();
        findings.mostInSpan = audit.mostInSpan();
        findings.promisedInSpan = Promise.of(limiter).allows(millis * 1000 - 1, limit, millis * 1000);
        findings.overshoot = audit.overshoot();
        findings.wronglyRefused = audit.wronglyRefused();
    }

    private List<Call> send(long[] times) throws InterruptedException {
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(callers);
        try {
            long lead = 20;
            long origin = micros() + 1000 * (lead + millis - (System.currentTimeMillis() + lead) % millis);
            List<Future<Call>> due = new ArrayList<>();
            for (long time : times) {
                due.add(threads.schedule(this::call, origin + time - micros(), TimeUnit.MICROSECONDS));
            }
            List<Call> calls = new ArrayList<>();
            for (Future<Call> call : due) {
                calls.add(call.get());
            }
            return calls;
        } catch (ExecutionException e) {
            throw new IllegalStateException("a call to " + limiter + " has failed", e);
        } finally {
            threads.shutdownNow();
        }
    }

    private Call call() {
        long start = micros();
        boolean admitted = contender.admits("client");
        return new Call(start, micros(), admitted);
    }

    private static long micros() {
        return System.nanoTime() / 1000;
    }

    /** The counters, as {@link Audit} describes them. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Findings {
        public long admitted;
        public long allowed;
        public long mostInSpan;
        public long promisedInSpan;
        public long overshoot;
        public long wronglyRefused;
    }
}
