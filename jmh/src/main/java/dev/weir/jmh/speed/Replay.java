package dev.weir.jmh.speed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time for each line that {@code weir replay} takes, from a combined log's bytes to its report. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseG1GC"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class Replay {
    private static final int LINES = 100_000;
    private static final int PER_SECOND = 100;
    private static final List<String> TARGETS = List.of("/", "/search?q=kettle", "/api/orders/42", "/static/shop.css");
    private static final String RULES = """
            rules:
              site: {algorithm: token-bucket, limit: 20/s}
              search: {match: GET /search, limit: [3/s, 60/min]}
              api: {match: /api/**, limit: 20/min}
            """;

    /** Skewed, so that the busiest are refused. */
    @Param("10000")
    public int keys;

    private Path rules;
    private byte[] log;

    @Setup
    public void start() throws IOException {
        rules = Files.writeString(Files.createTempFile("weir-bench", ".yaml"), RULES);
        StringBuilder lines = new StringBuilder();
        for (int n = 0; n < LINES; n++) {
            int second = n / PER_SECOND;
            lines.append(String.format(
                    Locale.ROOT,
                    "%s - - [01/Mar/2026:10:%02d:%02d +0000] \"GET %s HTTP/1.1\" 200 5120 \"-\" \"Mozilla/5.0 (X11; Linux)\"\n",
                    Keys.SKEWED.draw(keys),
                    second / 60,
                    second % 60,
                    TARGETS.get(n % TARGETS.size())));
        }
        log = lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    @TearDown
    public void stop() throws IOException {
        Files.delete(rules);
    }

    @Benchmark
    @OperationsPerInvocation(LINES)
    public void lines() throws IOException {
        StringWriter out = new StringWriter();
        StringWriter errors = new StringWriter();
        int status = Main.run(
                new ByteArrayInputStream(log),
                new PrintWriter(out),
                new PrintWriter(errors),
                "replay",
                "--json",
                "--no-progress",
                rules.toString(),
                "-");
        JsonNode report = new ObjectMapper().readTree(out.toString());
        if (status != 0
                || report.path("requests").asInt() != LINES
                || report.path("refused").asInt() == 0) {
            throw new IllegalStateException("the replay hasn't decided every line: " + errors + out);
        }
    }
}
