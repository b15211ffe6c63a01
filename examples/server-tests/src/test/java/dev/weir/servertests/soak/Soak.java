package dev.weir.servertests.soak;

import dev.weir.redis.RedisServer;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A long run of mixed traffic and faults on two nodes, which {@code examples/soak/run} starts. */
public final class Soak {
    private Soak() {}

    /** Takes the rules file and the minutes. */
    public static void main(String[] args) throws Exception {
        Results results = new Results();
        // The traffic's threads would outlive a failure here. The servers have shutdown hooks.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        try (RedisServer redis = RedisServer.start("maxmemory 256mb", "maxmemory-policy noeviction")) {
            String template = Files.readString(Path.of(args[0])).replace("@REDIS@", redis.url());
            String rules = Reloads.edition(template, 1);
            try (Server tomcat = new Tomcat("11").withValve("Engine", rules);
                    Jetty jetty = new Jetty("12.1", "ee11").withModule(rules)) {
                // Worker pools of a fixed size, so that any thread that is added is someone else's.
                Build.edit(
                        tomcat.base().resolve("conf/server.xml"),
                        "maxThreads=",
                        "minSpareThreads='" + Tomcat.WORKERS + "' maxThreads=");
                jetty.with("jetty.threadPool.minThreads=" + Jetty.WORKERS);
                List<Node> nodes = List.of(
                        new Node("Tomcat", tomcat, "conf/weir.yaml"), new Node("Jetty", jetty, "etc/weir.yaml"));
                for (Node node : nodes) {
                    System.out.println("Starting " + node.server.base());
                    node.server.start();
                    node.noteFallbacks();
                }
                run(Integer.parseInt(args[1]), redis, template, nodes, results);
            }
        }
        System.out.println(results.passed() ? "The soak has passed." : "The soak has FAILED.");
        System.exit(results.passed() ? 0 : 1);
    }

    private static void run(int minutes, RedisServer redis, String template, List<Node> nodes, Results results)
            throws Exception {
        Schedule schedule = new Schedule(Duration.ofMinutes(minutes));
        Traffic traffic = new Traffic(schedule, nodes);
        Mix mix = new Mix(traffic);
        List<Canary> canaries = Canary.startAll(traffic);
        Faults faults = new Faults(schedule, redis, nodes);
        Reloads reloads = new Reloads(schedule, template, nodes);
        List<Growth> growths = nodes.stream().map(Growth::new).toList();
        nodes.forEach(node -> schedule.repeat(0, 1000, round -> node.noteFallbacks()));
        double period = Math.max(10_000, (double) schedule.millis / Growth.SAMPLES);
        schedule.repeat(period / 2, period, round -> {
            StringBuilder line = new StringBuilder("%,d keys".formatted(mix.keys()));
            for (Growth growth : growths) {
                line.append("; ").append(growth.sample());
            }
            schedule.say(line.toString());
        });
        schedule.awaitEnd();

        System.out.println();
        long wanted = (long) minutes * Mix.KEYS_PER_MINUTE;
        results.check("different keys", mix.keys() >= wanted, "%,d, of %,d wanted".formatted(mix.keys(), wanted));
        traffic.report(results);
        growths.forEach(growth -> growth.report(results));
        canaries.forEach(canary -> canary.report(results, faults));
        faults.report(results);
        reloads.report(results);
        for (Node node : nodes) {
            Aftermath aftermath = new Aftermath(node);
            aftermath.reportPermits(results);
            aftermath.reportLogs(results);
        }
    }
}
