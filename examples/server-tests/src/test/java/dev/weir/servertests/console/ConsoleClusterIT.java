package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.redis.RedisServer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Three nodes on one Redis: a valve and the console's own Weir in a Tomcat, and a module in a Jetty with no console. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleClusterIT {
    private static final String RULES = """
            store: {redis: '%s', timeout: 8s}
            trusted-proxies: [127.0.0.1]
            rules:
              counted: {match: /probe/counted, limit: 2/h}
              door: {match: /probe/door, limit: 1/h, ban: {first: 1h, max: 1h}}
            """;

    @AutoClose
    private RedisServer redis;

    @AutoClose
    private Tomcat tomcat;

    @AutoClose
    private Server jetty;

    private Operator operator;

    @BeforeAll
    void start() throws Exception {
        redis = RedisServer.start();
        String rules = RULES.formatted(redis.url());
        tomcat = new Tomcat("11").unzipValve(rules).add("Engine", Tomcat.VALVE);
        jetty = new Jetty("12.1", "ee10").withModule("etc/weir.yaml", rules);
        Manual.setProperty(tomcat, "weir.console.rules", tomcat.base().resolve("conf/weir.yaml"));
        operator = Manual.install(tomcat);
        for (Server server : List.of(tomcat, jetty)) {
            Probe.JAKARTA.unpack(server.webapps().resolve("ROOT"));
            server.start();
        }
        Await.until(
                "they are one site",
                () -> operator.values("sites", "sites.nodes").equals(List.of(3)));
    }

    @Test
    @Order(1)
    void countsEachNodeOnce() throws Exception {
        Client here = Client.of(tomcat);
        assertThat(here.statuses(3, "/probe/counted")).containsExactly(200, 200, 429);
        assertThat(Client.of(jetty).from(here.address()).statuses(4, "/probe/counted"))
                .containsOnly(429);

        Await.until(
                "both are in",
                () -> operator.values("status", "totals.offenders.refused").equals(List.of(5)));
        // A report is not one snapshot, so its counts can lag behind its offenders.
        Await.until(
                "all are counted",
                () -> operator.values("status", "totals.rules.matched").equals(List.of(7, 0)));
        assertThat(operator.values("status", "nodes.differs")).containsExactly(false, false, false);
        String[] refused = {"weir_rule_refused_total", "counted"};
        assertThat(operator.series("", refused)).containsExactlyInAnyOrder(0.0, 1.0);
        assertThat(operator.series("?nodes=all", refused)).containsExactlyInAnyOrder(0.0, 1.0, 4.0);
    }

    @Test
    @Order(2)
    void actionsReachTheOtherServer() throws Exception {
        Client there = Client.of(jetty);
        String subject = "'subject': '" + there.address() + "'";
        assertThat(there.statuses(2, "/probe/door")).containsExactly(200, 429);
        Await.until(
                "the ban shows",
                () -> operator.values("status", "totals.bans.address").contains(there.address()));

        operator.act("lift", "{" + subject + ", 'rule': 'door'}");
        Await.until("it is lifted", () -> there.get("/probe/door").status() == 200);
        Await.until(
                "the ban goes", () -> operator.values("status", "totals.bans").isEmpty());

        operator.act("ban", "{" + subject + ", 'for': '1h'}");
        Await.until("it is banned", () -> there.get("/probe/any").status() != 200);
        operator.act("lift", "{" + subject + "}");
        Await.until("it is let in", () -> there.get("/probe/any").status() == 200);
    }

    @Test
    @Order(3)
    void tellsOfTheOtherServersRules() throws Exception {
        String rules = RULES.formatted(redis.url());
        Files.writeString(jetty.base().resolve("etc/weir.yaml"), rules.replace("2/h", "3/h"));
        awaitFinding("rules-differ");
        Files.writeString(jetty.base().resolve("etc/weir.yaml"), rules.replace("limit", "limt"));
        awaitFinding("reload-failed");
    }

    @Test
    @Order(4)
    void staysOneSiteAndTakesOrdersWhileTheStoreIsAway() throws Exception {
        Client here = Client.of(tomcat);
        redis.kill();
        awaitFinding("store-down");

        assertThat(operator.act("ban", "{'subject': '%s', 'for': '1h'}".formatted(here.address())))
                .contains("\"everywhere\":false");
        assertThat(here.get("/probe/any").status()).isNotEqualTo(200);
        assertThat(operator.attempt("look-up", "{'key': '192.0.2.1'}").status()).isEqualTo(503);
        assertThat(operator.values("sites", "sites.name")).containsExactly("default");
    }

    private void awaitFinding(String kind) throws Exception {
        Await.until(kind, () -> operator.values("status", "findings.kind").contains(kind));
    }
}
