package dev.weir.jmh.atomicity;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Stage;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Runs a {@link Race}. The counter {@code overshoot} must be 0 for all but the control. Choose the threads with {@code -t}. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Threads(64)
// A cold JVM is the likeliest to miss a store's deadline, so it is counted too.
@Warmup(iterations = 0)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Overshoot {
    @Param({"memory", "redis", "hazelcast"})
    public String store;

    /** Or any peer on that store. */
    @Param({
        "weir-sliding-window",
        "weir-sliding-log",
        "weir-fixed-window",
        "weir-token-bucket",
        "weir-leaky-bucket",
        Deployment.CONTROL
    })
    public String limiter;

    /** In memory there is only one. */
    @Param("2")
    public int nodes;

    /** How many are raced for at once. */
    @Param("1")
    public int keys;

    private Contender contender;
    private Race race;

    @Setup
    public void start(Stage stage) throws Exception {
        Deployment deployment = stage.open(store);
        contender = deployment.balanced(nodes, node -> deployment.contender(node, limiter, Race.LIMIT));
        race = new Race(keys);
    }

    @Benchmark
    public void race(Tally tally, Stage.Closer closer) {
        race.attempt(contender, tally);
    }
}
