package dev.weir.jmh.atomicity;

import dev.weir.gate.Gate;
import dev.weir.gate.Verdict;
import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import dev.weir.jmh.contender.Stage;
import dev.weir.request.PlainRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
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

/**
 * A {@link Race} for a team's permits, where each request is also limited by its member. One member keeps asking past
 * its own limit. Those refusals must drain nothing from the team, or its permits show up as wrongly refused.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Threads(64)
@Warmup(iterations = 0)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class TwoLimits {
    private static final Limit MEMBER = new Limit(10, Limit.AGES);

    @Param({"memory", "redis", "hazelcast"})
    public String store;

    @Param({"weir-sliding-window", "weir-sliding-log", "weir-fixed-window", "weir-token-bucket", "weir-leaky-bucket"})
    public String limiter;

    /** In memory there is only one. */
    @Param("2")
    public int nodes;

    private final AtomicLong otherMembers = new AtomicLong();
    private final Map<String, Long> greedyAdmissions = new ConcurrentHashMap<>();
    private Contender teamAndMember;
    private Race race;

    @Setup
    public void start(Stage stage) throws Exception {
        String algorithm = Deployment.algorithm(limiter);
        String rules = "rules: {team: {by: 'header:Team', " + Race.LIMIT.settings(algorithm)
                + "}, member: {by: 'header:Member', " + MEMBER.settings(algorithm) + "}}";
        Deployment deployment = stage.open(store);
        teamAndMember = deployment.balanced(
                nodes, node -> through(deployment.weir(node, rules).gate()));
        race = new Race(1);
    }

    /** Takes keys of the form {@code team/member}. */
    private static Contender through(Gate gate) {
        return key -> gate.open(PlainRequest.of("GET", "/")
                                .withHeader("Team", key.substring(0, key.indexOf('/')))
                                .withHeader("Member", key))
                        .await(null)
                instanceof Verdict.Pass;
    }

    @Benchmark
    public void race(Tally tally, Stage.Closer closer) {
        race.attempt(
                team -> admitsGreedy(team, tally) || teamAndMember.admits(team + "/" + otherMembers.incrementAndGet()),
                tally);
    }

    private boolean admitsGreedy(String team, Tally tally) {
        boolean admitted = teamAndMember.admits(team + "/greedy");
        if (admitted && greedyAdmissions.merge(team, 1L, Long::sum) > MEMBER.permits()) {
            tally.overshoot++;
        }
        return admitted;
    }
}
