package dev.weir.jmh.speed;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The heap that a limiter keeps after one call for each key, all it has allocated included. Read the counter. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
// The warm-up loads the classes, whose static data is no part of the figure.
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx6g", "-XX:+UseG1GC"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Footprint {
    @Param({
        "weir-token-bucket",
        "weir-leaky-bucket",
        "weir-fixed-window",
        "weir-sliding-window",
        "weir-sliding-log",
        "bucket4j-caffeine",
        "bucket4j-map",
        "guava",
        "tomcat-fast"
    })
    public String limiter;

    @Param("100000")
    public int keys;

    @Param("uniform")
    public String shape;

    @Benchmark
    public void fill(Heap heap) throws Exception {
        Keys source = Keys.named(shape);
        long before = liveBytes();
        Deployment deployment = Deployment.inMemory(Math.max(64, (keys * 200L) >> 20));
        Contender contender = deployment.contender(0, limiter, new Limit(100, Limit.AGES));
        for (int n = 0; n < keys; n++) {
            contender.expect(true, source.key(n));
        }
        heap.bytesPerKey = (double) (liveBytes() - before) / keys;
        // Also keeps the limiter alive until it has been measured.
        contender.admits(source.key(0));
        deployment.stop();
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** JMH adds counters up, so this one is right for one iteration only. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Heap {
        public double bytesPerKey;
    }
}
