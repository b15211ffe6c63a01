package dev.weir.jmh.speed;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import dev.weir.jmh.contender.Stage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.ThreadParams;

/** Decisions from one node on a shared store, through each limiter's public API. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Threads(64)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class ClusterSpeed {
    /** Never reached, and yet so slow to come back that states stay in the store between calls. */
    private static final long ROOMY = 20_000_000;

    private static final Duration YEAR = Duration.ofDays(365);
    private static final int FILLERS = 64;

    /** Or {@code redis-1ms}, which adds that to each round trip. */
    @Param({"redis", "hazelcast"})
    public String store;

    /** On Redis also {@code bucket4j-redisson}, with or without {@code -batching}, and {@code rratelimiter}. */
    @Param({"weir-token-bucket", "weir-sliding-window", "bucket4j", "bucket4j-batching"})
    public String limiter;

    @Param({"1", "10000"})
    public int keys;

    /** Or {@code refused}. */
    @Param("admitted")
    public String outcome;

    private Deployment deployment;
    private Contender contender;
    private boolean admit;

    @Setup
    public void start(Stage stage) throws Exception {
        admit = Outcomes.admits(outcome);
        deployment = stage.open(store);
        deployment.expectOnly(admit);
        // A log holds every hit in its window, so it gets a short one.
        Limit roomy =
                limiter.equals("weir-sliding-log") ? new Limit(10_000, Duration.ofSeconds(1)) : new Limit(ROOMY, YEAR);
        contender = deployment.contender(0, limiter, admit ? roomy : new Limit(1, YEAR));
        fill();
    }

    private void fill() throws InterruptedException, ExecutionException {
        ExecutorService fillers = Executors.newFixedThreadPool(FILLERS);
        try {
            List<Callable<Object>> calls = IntStream.range(0, keys)
                    .mapToObj(n -> Executors.callable(() -> contender.expect(true, Keys.UNIFORM.key(n))))
                    .toList();
            for (Future<Object> call : fillers.invokeAll(calls)) {
                call.get();
            }
        } finally {
            fillers.shutdown();
        }
    }

    @Benchmark
    public void decide(Traffic traffic, Stage.Closer closer) {
        contender.expect(admit, Keys.UNIFORM.draw(keys));
        traffic.decisions++;
    }

    /** The store's commands for so many decisions. The first thread asks the store, while all the others stand. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Traffic {
        public long decisions;
        public long commands;
        private long before;

        @Setup(Level.Iteration)
        public void begin(ClusterSpeed benchmark, ThreadParams thread) {
            decisions = 0;
            before = read(benchmark, thread);
        }

        @TearDown(Level.Iteration)
        public void end(ClusterSpeed benchmark, ThreadParams thread) {
            commands = read(benchmark, thread) - before;
        }

        private static long read(ClusterSpeed benchmark, ThreadParams thread) {
            return thread.getThreadIndex() == 0
                    ? benchmark.deployment.commands().orElse(0)
                    : 0;
        }
    }
}
