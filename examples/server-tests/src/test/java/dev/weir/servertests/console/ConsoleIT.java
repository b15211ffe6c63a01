package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** weir.war, installed as the docs say, beside a valve or a module and an application with the filter. */
@ParameterizedClass
@ValueSource(strings = {"tomcat 10.1", "tomcat 11", "jetty 12.0 ee10", "jetty 12.1 ee11"})
class ConsoleIT {
    private static final String SERVER_RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              door: {match: /shop/probe/door, limit: 2/h, ban: {first: 1h, max: 1h}}
              counted: {match: /shop/probe/counted, limit: 1/h}
              cached: {match: GET /shop/work/cached, cache: {ttl: 1h, for: everyone}}
            """;
    private static final String SHOP_RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              keyed: {match: /probe/keyed, by: "header:X-Api-Key", limit: 1/h}
            """;
    private static final String BAN = "{'site': 'default', 'subject': '%s', 'for': '1h'}";

    private static Server server;
    private static Operator operator;

    @Parameter
    String deployment;

    private final Client client = Client.of(server);

    @BeforeParameterizedClassInvocation
    static void start(String deployment) throws Exception {
        String[] words = deployment.split(" ", -1);
        if (words[0].equals("tomcat")) {
            server = Manual.stockTomcat(words[1]).unzipValve(SERVER_RULES).add("Host", Tomcat.VALVE);
            operator = Manual.install(server);
            Build.edit(
                    server.base().resolve("conf/tomcat-users.xml"),
                    "</tomcat-users>",
                    "<user username='scraper' password='s' roles='weir-metrics'/>"
                            + "<user username='other' password='o' roles='manager-gui'/></tomcat-users>");
        } else {
            server = new Jetty(words[1], words[2]).withModule("etc/weir.yaml", SERVER_RULES);
            operator = Manual.install(server);
            Files.writeString(
                    server.base().resolve("etc/weir-users.properties"),
                    "scraper: s,weir-metrics\nother: o,member\n",
                    StandardOpenOption.APPEND);
        }
        Probe.JAKARTA.addFilter(Probe.JAKARTA.unpack(server.webapps().resolve("shop")), SHOP_RULES);
        server.start();
    }

    @AfterParameterizedClassInvocation
    static void stop() throws Exception {
        server.stop();
        assertThat(server.log()).doesNotContain("weir-console] but has failed to stop it", "can't read dev.weir");
    }

    @Test
    void isClosedToAllButItsRoles() {
        Client scraper = client.basic("scraper", "s");
        for (String path : List.of("/weir/", "/weir/console.js", "/weir/api/status", "/weir/decide/../api/status")) {
            assertThat(client.get(path).status()).as(path).isEqualTo(401);
            assertThat(scraper.get(path).status()).as(path).isEqualTo(403);
        }
        assertThat(client.get("/weir/metrics").status()).isEqualTo(401);
        assertThat(client.basic("other", "o").get("/weir/metrics").status()).isEqualTo(403);
        assertThat(scraper.get("/weir/metrics").status()).isEqualTo(200);
        assertThat(Operator.post(scraper, "/weir/api/ban", BAN.formatted("192.0.2.1"))
                        .status())
                .isEqualTo(403);
        assertThat(client.with("X-Weir-Token", "").get("/weir/decide/nginx").status())
                .isEqualTo(404);
    }

    @Test
    void servesThePageUnderAStrictPolicy() {
        Answer page = operator.client().get("/weir/");

        assertThat(page.body()).contains("<title>Weir</title>");
        assertThat(page.header("Content-Security-Policy")).contains("default-src 'none'", "frame-ancestors 'none'");
        assertThat(operator.client().get("/weir/console.js").header("Content-Type"))
                .contains("javascript");
    }

    @Test
    void seesTheServersWeirAndTheFilterAsTwoSites() throws Exception {
        assertThat(client.statuses(4, "/shop/probe/counted")).containsExactly(200, 429, 429, 429);

        assertThat(operator.values("sites", "sites.name")).containsExactlyInAnyOrder("default", "/shop");
        assertThat(operator.values("status?site=/shop", "totals.rules.name")).containsExactly("keyed");
        assertThat(operator.values("status?site=default", "totals.offenders.key"))
                .contains("ip=" + client.address());
        assertThat(operator.series("", "weir_rule_refused_total", "rule=\"counted\"", "site=\"default\""))
                .containsExactly(3.0);
        Await.until(
                "there is a history",
                () -> operator.values("status?since=0", "history").size() > 1);
    }

    @Test
    void liftsARulesBan() throws Exception {
        assertThat(client.statuses(3, "/shop/probe/door")).containsExactly(200, 200, 429);
        assertThat(operator.values("status?site=default", "totals.bans.address"))
                .contains(client.address());

        operator.act("lift", "{'site': 'default', 'rule': 'door', 'subject': '%s'}".formatted(client.address()));

        assertThat(client.get("/shop/probe/door").status()).isEqualTo(200);
        server.awaitLog("weir action=lift by=operator rule=door");
    }

    @Test
    void looksUpAndResetsASecretKeyInTheFilter() {
        Client keyed = client.with("X-Api-Key", "s3cret");
        String key = "{'site': '/shop', 'key': 's3cret'}";
        assertThat(keyed.statuses(2, "/shop/probe/keyed")).containsExactly(200, 429);

        assertThat(operator.act("look-up", key))
                .contains("\"rule\":\"keyed\"", "\"used\":\"1\"")
                .doesNotContain("s3cret");
        operator.act("reset", key);

        assertThat(keyed.get("/shop/probe/keyed").status()).isEqualTo(200);
    }

    @Test
    void anOperatorWhoBansThemselvesCanUndoIt() {
        Client self = operator.client();
        Operator.post(self, "/weir/api/ban", BAN.formatted(self.address()));
        assertThat(self.get("/shop/probe/any").status()).isIn(403, 429);

        String lift = "{'site': 'default', 'subject': '%s'}".formatted(self.address());
        assertThat(Operator.post(self, "/weir/api/lift", lift).body()).isEqualTo("{\"everywhere\":true}\n");

        assertThat(self.get("/shop/probe/any").status()).isEqualTo(200);
    }

    @Test
    void closesAndReopensARoute() throws Exception {
        operator.act("close", "{'site': '/shop', 'route': 'GET /probe/shut/**', 'for': '10min'}");
        assertThat(client.get("/shop/probe/shut/a").status()).isEqualTo(503);
        assertThat(operator.values("status?site=/shop", "orders.who")).containsExactly(Operator.NAME);

        operator.act("reopen", "{'site': '/shop', 'route': 'GET /probe/shut/**'}");
        assertThat(client.get("/shop/probe/shut/a").status()).isEqualTo(200);
    }

    @Test
    void purgesTheCache() throws Exception {
        Await.until(
                "it is cached",
                () -> client.get("/shop/work/cached").header("Cache-Status").contains("hit"));
        String cached = client.get("/shop/work/cached").body();

        operator.act("purge", "{'site': 'default', 'kind': 'url', 'value': '/shop/work/cached'}");

        assertThat(client.get("/shop/work/cached").body()).startsWith("run").isNotEqualTo(cached);
    }

    @Test
    void takesNoOrderFromAnotherSitesPage() {
        String ban = BAN.formatted(client.address());
        Client browser = operator.client();
        String own = "http://" + Server.HOST + ":" + server.port();
        for (Client foreign : List.of(
                browser.with("Sec-Fetch-Site", "cross-site"),
                browser.with("Sec-Fetch-Site", "same-site"),
                browser.with("Origin", "http://" + Server.HOST + ":1"),
                browser.with("Origin", "null"))) {
            assertThat(Operator.post(foreign, "/weir/api/ban", ban).status()).isEqualTo(403);
        }
        assertThat(browser.post("/weir/api/ban", ban.replace('\'', '"')).status())
                .isEqualTo(415);
        assertThat(browser.get("/weir/api/ban?site=default&for=1h&subject=" + client.address())
                        .status())
                .isEqualTo(404);
        assertThat(client.get("/shop/probe/any").status()).isEqualTo(200);

        assertThat(Operator.post(browser.with("Origin", own), "/weir/api/ban", ban)
                        .status())
                .isEqualTo(200);
    }

    @Test
    void saysWhatIsWrongWithARequest() {
        assertFault("ban", "{'subject': '192.0.2.1', 'for': '1h'}", 400, "'site' must be one of");
        assertFault("ban", "{'site': 'nowhere'}", 404, "/shop");
        assertFault("ban", "{'site': 'default', 'subject': '192.0.2.1'}", 400, "'for' is missing");
        assertFault("ban", "{'site': 'default', 'subject': '192.0.2.1', 'for': '1 eon'}", 400, "unknown unit");
        assertFault("close", "{'site': 'default', 'route': 'no route', 'for': '1h'}", 400, "route");
        assertFault("reset", "{'site': 'default', 'key': 'a', 'rules': 'door'}", 400, "unknown member 'rules'");
        assertFault("reset", "{'site': 'default', 'key': ['a']}", 400, "must be a string");
        assertFault("reset", "{'site': ", 400, "not JSON");
        assertFault("reset", "[".repeat(5000), 400, "not JSON");
        assertFault("reset", "", 400, "JSON object");
        assertFault("unban", "{}", 404, "lift");
        Answer unsized = operator.client()
                .with("Content-Type", "application/json")
                .send(
                        "POST",
                        "/weir/api/reset",
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[8193])));
        assertThat(unsized.status()).isEqualTo(413);
    }

    private static void assertFault(String action, String json, int status, String reason) {
        Answer answer = operator.attempt(action, json);
        assertThat(answer.body()).startsWith("{\"error\":").contains(reason);
        assertThat(answer.status()).as(answer.body()).isEqualTo(status);
    }
}
