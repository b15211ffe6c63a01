package dev.weir.jmh.server;

import java.util.ArrayList;
import java.util.List;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * The time of a whole request through a real server, without the socket, whose noise would hide a guard's share. What
 * a guard adds is its time less that of {@code none}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-Xmn256m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"})
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class RequestSpeed {
    /** Or {@code jetty}. */
    @Param("tomcat")
    public String server;

    /** Jetty has {@code weir-handler} in place of the valve. */
    @Param({"none", "headers-only", "weir-filter", "bucket4j-filter", "weir-valve"})
    public String guard;

    /** Or {@code window}, {@code field}, {@code login}, {@code concurrency} or {@code cache}. */
    @Param("bucket")
    public String feature;

    /** How many addresses take turns, on each thread. */
    @Param("1000")
    public int clients;

    private Site site;

    @Setup
    public void start() throws Exception {
        site = Site.start(server, guard, Feature.named(feature));
        boolean guarded = !guard.equals(Site.UNGUARDED);
        Client client = new Client(site, 0);
        client.send();
        if (client.text().contains(Serve.QUOTA_HEADER) != (guarded && site.feature.showsQuota())) {
            throw new IllegalStateException("the quota headers don't fit the guard " + guard + ": " + client.text());
        }
    }

    @TearDown
    public void stop() throws Exception {
        site.resources.close();
        boolean cached = site.feature == Feature.CACHE && !guard.equals(Site.UNGUARDED);
        if (cached != (site.application.runs.sum() == 1)) {
            throw new IllegalStateException("the application has run " + site.application.runs + " times");
        }
    }

    @Benchmark
    public void request(Crowd crowd) throws Exception {
        int status = crowd.next().send();
        if (status != site.feature.status) {
            throw new IllegalStateException("the status is " + status + ", not " + site.feature.status);
        }
    }

    /** One thread's clients. */
    @State(Scope.Thread)
    public static class Crowd {
        private final List<Client> clients = new ArrayList<>();
        private int turn;

        @Setup
        public void connect(RequestSpeed benchmark, ThreadParams thread) throws Exception {
            for (int i = 0; i < benchmark.clients; i++) {
                clients.add(new Client(benchmark.site, thread.getThreadIndex() * benchmark.clients + i));
            }
        }

        Client next() {
            turn = turn + 1 == clients.size() ? 0 : turn + 1;
            return clients.get(turn);
        }
    }
}
