package dev.weir.jmh.speed;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Decisions in memory, through each limiter's public API. Choose the threads with {@code -t}. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx6g", "-Xmn256m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class MemorySpeed {
    private static final long ROOMY = 1_000_000_000;

    /** Or {@code weir-} and any other algorithm, or {@code tomcat-exact}. */
    @Param({"weir-token-bucket", "weir-sliding-window", "bucket4j-caffeine", "bucket4j-map", "guava", "tomcat-fast"})
    public String limiter;

    @Param({"1", "100000"})
    public int keys;

    /** Or {@code skewed} or {@code long}. */
    @Param("uniform")
    public String shape;

    /** One is a minute. Three are a second, a minute and an hour. */
    @Param("1")
    public int windows;

    /** Or {@code refused}. */
    @Param("admitted")
    public String outcome;

    private Deployment deployment;
    private Contender contender;
    private Keys source;
    private boolean admit;

    @Setup
    public void start() {
        admit = Outcomes.admits(outcome);
        source = Keys.named(shape);
        deployment = Deployment.inMemory(megabytesFor(limiter, keys, windows));
        contender = deployment.contender(0, limiter, limit());
        for (int n = 0; n < keys; n++) {
            contender.expect(true, source.key(n));
        }
        // Or a peer's objects would be copied between young collections for most of a short run.
        System.gc();
    }

    /** The default of 64 wherever that is enough. */
    static long megabytesFor(String limiter, int keys, int windows) {
        if (limiter.equals("weir-sliding-log")) {
            return 2048;
        }
        long bytesPerKey = limiter.equals("weir-sliding-window") ? 600 : 100;
        return Math.max(64, (bytesPerKey * keys * windows) >> 20);
    }

    private Limit limit() {
        if (!admit) {
            return new Limit(1, Limit.AGES);
        }
        if (limiter.equals("weir-sliding-log")) {
            // A log holds every hit in its window, so it gets a short one, and a limit that the store has room for.
            return new Limit(Math.max(2000, 50_000_000 / keys), Duration.ofSeconds(1));
        }
        return switch (windows) {
            case 1 -> new Limit(ROOMY, Duration.ofMinutes(1));
            case 3 -> new Limit(ROOMY, List.of(Duration.ofSeconds(1), Duration.ofMinutes(1), Duration.ofHours(1)));
            default -> throw new IllegalArgumentException("there are 1 or 3 windows, not " + windows);
        };
    }

    @TearDown
    public void stop() throws Exception {
        deployment.stop();
    }

    @Benchmark
    public void decide() {
        contender.expect(admit, source.draw(keys));
    }
}
