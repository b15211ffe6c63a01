package dev.weir.jmh.speed;

import dev.weir.Weir;
import dev.weir.gate.Gate;
import dev.weir.gate.Verdict;
import dev.weir.request.PlainRequest;
import dev.weir.request.Request;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What a request costs as the rules file grows. Requests are spread evenly over all the rules. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Matching {
    private static final String[] PATTERNS = {"GET /shop/page%d", "/api/v1/thing%d/{id}", "/files%d/**", "/**/feed%d"};
    private static final String[] PATHS = {"/shop/page%d", "/api/v1/thing%d/42", "/files%d/a/b", "/blog/feed%d"};

    @Param({"1", "10", "100", "1000"})
    public int rules;

    private Gate gate;
    private Request[] requests;

    @Setup
    public void start() {
        StringBuilder file = new StringBuilder("rules:\n");
        requests = new Request[rules];
        for (int i = 0; i < rules; i++) {
            String pattern = PATTERNS[i % PATTERNS.length].formatted(i);
            file.append("  r%d: {match: '%s', limit: 1000000000/min}\n".formatted(i, pattern));
            requests[i] = PlainRequest.of("GET", PATHS[i % PATHS.length].formatted(i));
        }
        gate = Weir.parse(file.toString()).gate();
    }

    /** Finds the client and the rule. */
    @Benchmark
    public Object match() {
        return gate.open(requests[ThreadLocalRandom.current().nextInt(rules)]);
    }

    /** Also builds the key, decides and makes the headers. */
    @Benchmark
    public Verdict decide() {
        Verdict verdict =
                gate.open(requests[ThreadLocalRandom.current().nextInt(rules)]).await(null);
        if (!(verdict instanceof Verdict.Pass) || verdict.headers().isEmpty()) {
            throw new IllegalStateException("a rule should have admitted the request, but it got " + verdict);
        }
        return verdict;
    }
}
