package dev.weir.servertests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.redis.RedisServer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An application with the filter can be redeployed again and again, and leaves nothing behind. */
class RedeployIT {
    private static final int REDEPLOYS = 10;
    private static final String RULES = """
            store: %s
            on-failure: refuse
            trusted-proxies: [127.0.0.1]
            rules: {site: {limit: 1/h}}
            """;

    @Test
    void onMemory() throws Exception {
        leavesNothingBehind("memory");
    }

    @Test
    void onRedis() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            leavesNothingBehind(redis.url());
        }
    }

    @Test
    void onAHazelcastClient() throws Exception {
        int port = Server.freePort();
        try (Tomcat member =
                new Tomcat("11").unzipValve(RULES.formatted(member(port))).add("Engine", Tomcat.VALVE)) {
            member.start();
            leavesNothingBehind("{hazelcast: {cluster: redeploy, members: ['127.0.0.1:" + port + "']}}");
        }
    }

    @Test
    void onAHazelcastMember() throws Exception {
        leavesNothingBehind(member(Server.freePort()));
    }

    @Test
    void aValveInTheContextClosesItsStoreToo() throws Exception {
        try (RedisServer redis = RedisServer.start();
                Tomcat tomcat = new Tomcat("11").unzipValve(RULES.formatted(redis.url()))) {
            Path application = tomcat.probe().unpack(tomcat.base().resolve("app"));
            Files.writeString(
                    Files.createDirectories(application.resolve("META-INF")).resolve("context.xml"),
                    "<Context>" + Tomcat.VALVE + "</Context>");
            leavesNothingBehind(tomcat, application, 2);
        }
    }

    private static String member(int port) {
        return "{hazelcast: {cluster: redeploy, embedded: {port: %d}, members: ['127.0.0.1:%d']}}"
                .formatted(port, port);
    }

    private static void leavesNothingBehind(String store) throws Exception {
        try (Tomcat tomcat = new Tomcat("11")) {
            Path application = tomcat.probe().unpack(tomcat.base().resolve("app"));
            tomcat.probe().addFilter(application, RULES.formatted(store));
            leavesNothingBehind(tomcat, application, REDEPLOYS);
        }
    }

    private static void leavesNothingBehind(Tomcat tomcat, Path application, int redeploys) throws Exception {
        tomcat.withManager().start();
        List<String> before = threadsOf(tomcat);
        for (int i = 0; i <= redeploys; i++) {
            tomcat.manage("deploy?path=/app&war=file:" + application);
            awaitLimit(tomcat);
            tomcat.manage("undeploy?path=/app");
        }
        Await.untilEmpty(
                "new threads",
                () -> threadsOf(tomcat).stream()
                        .filter(name -> !before.contains(name))
                        .toList());
        Await.untilEmpty("class loaders that survive a collection", () -> tomcat.manage("findleaks?statusLine=true"));
        // Tomcat also suspects its own background thread, if that happens to be visiting the application.
        assertThat(tomcat.log()
                        .lines()
                        .filter(line -> line.contains("memory leak") && !line.contains("named [Catalina-utility")))
                .isEmpty();
    }

    /** A store that isn't connected yet answers 503. */
    private static void awaitLimit(Tomcat tomcat) throws Exception {
        Await.until(
                "the store decides",
                () -> Client.of(tomcat).statuses(2, "/app/probe/any").equals(List.of(200, 429)));
    }

    /** Without Tomcat's own pools, which grow and renew themselves. */
    private static List<String> threadsOf(Tomcat tomcat) {
        List<String> names = tomcat.manage("threaddump").stream()
                .filter(line -> line.startsWith("\""))
                .map(line -> line.substring(1, line.indexOf('"', 1)))
                .filter(name -> !name.matches("http-nio-.*|Catalina-utility-.*"))
                .toList();
        assertThat(names).contains("main");
        return names;
    }
}
