package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Weir;
import dev.weir.gate.Verdict;
import dev.weir.redis.RedisServer;
import dev.weir.request.PlainRequest;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A console with only its own Weir, behind RemoteIpValve as many Tomcats are. Clients differ by loopback address. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DecisionsIT {
    private static final String TOKEN = "a-token-for-this-test";
    private static final String RULES = """
            store: {redis: '%s', timeout: 1min}
            trusted-proxies: [127.0.0.1]
            rules:
              search: {match: GET /probe/search, limit: 2/h}
              post: {match: POST shop.example/probe/order, limit: 1/h, response: {status: 503, body: "Bitte\\nspäter"}}
              keyed: {match: /probe/keyed, by: "query:k + cookie:c", limit: 1/h}
              redirected: {match: /redirected, limit: 2/h}
              accented: {match: /probe/café, limit: 1/h}
              members:
                match: /probe/members
                by: user | ip
                tiers: [{when: "role:gold", limit: 30/h}, {when: user, limit: 20/h}, {limit: 10/h}]
            """;
    private static final String LOCATIONS = """
            location = /redirected { try_files /nothing /probe/front-controller; }
            location = /private { deny all; }
            """;

    @AutoClose
    private RedisServer redis;

    @AutoClose
    private Tomcat tomcat;

    @AutoClose
    private Nginx nginx;

    private Operator operator;
    private Path rules;

    @BeforeAll
    void start() throws Exception {
        redis = RedisServer.start();
        tomcat = new Tomcat("10.1").add("Engine", "<Valve className='org.apache.catalina.valves.RemoteIpValve'/>");
        nginx = new Nginx(tomcat.port(), tomcat.port(), TOKEN, LOCATIONS);
        rules = Files.writeString(tomcat.base().resolve("conf/weir.yaml"), RULES.formatted(redis.url()));
        Manual.setProperty(tomcat, "weir.console.rules", rules);
        Manual.setProperty(tomcat, "weir.console.token", TOKEN);
        Probe.JAKARTA.unpack(tomcat.webapps().resolve("ROOT"));
        operator = Manual.install(tomcat);
        Path blind = Files.writeString(tomcat.base().resolve("conf/blind.yaml"), "rules: {busy: {budget: 1s/min}}");
        Files.writeString(
                Files.createDirectories(tomcat.base().resolve("conf/Catalina/localhost"))
                        .resolve("blind.xml"),
                "<Context docBase='%s'><Parameter name='weir.console.rules' value='%s'/></Context>"
                        .formatted(Manual.WAR, blind));
        tomcat.start();
        nginx.start();
        Await.until(
                "the store is up",
                () -> operator.values("status", "nodes.store.up").equals(List.of(true)));
    }

    @Test
    void nginxGivesAProper429() {
        Client client = Client.of(nginx);
        Answer first = client.get("/probe/search");
        assertThat(first.body()).isEqualTo("/probe/search");
        assertThat(first.remaining()).isEqualTo("1");
        assertThat(client.get("/probe/%73earch?q=a").status()).isEqualTo(200);

        Answer refused = client.get("/probe/search");

        assertThat(refused.status()).isEqualTo(429);
        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(3000, 3600);
        assertThat(refused.remaining()).isEqualTo("0");
        assertThat(refused.header("Content-Type")).startsWith("application/problem+json");
        assertThat(refused.body()).contains("\"error\":\"rate_limited\"");
        assertThat(refused.toString()).doesNotContain(TOKEN);
        assertThat(client.with("Accept", "text/html").get("/probe/search").body())
                .contains("<h1>Too Many Requests");
        assertThat(client.send("HEAD", "/probe/search").status()).isEqualTo(429);
        assertThat(client.elsewhere().get("/probe/search").status()).isEqualTo(200);
    }

    @Test
    void nginxPassesOnTheMethodTheHostAndARulesOwnResponse() {
        Client client = Client.of(nginx).with("Host", "shop.example");
        assertThat(client.post("/probe/order?do=echo", "a=b").body()).isEqualTo("a=b");

        Answer refused = client.post("/probe/order", "a=b");

        assertThat(refused.status()).isEqualTo(503);
        assertThat(refused.body()).isEqualTo("Bitte\nspäter");
        assertThat(client.get("/probe/order").status()).isEqualTo(200);
        assertThat(client.with("Host", "other.example")
                        .post("/probe/order", "a=b")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void nginxPassesOnTheQueryAndCookies() {
        Client client = Client.of(nginx).with("Cookie", "c=1");
        assertThat(client.get("/probe/keyed?k=1").status()).isEqualTo(200);
        assertThat(client.elsewhere().get("/probe/keyed?k=1").status()).isEqualTo(429);
        assertThat(client.get("/probe/keyed?k=2").status()).isEqualTo(200);
    }

    @Test
    void aClientOfNginxCannotSayWhoOrWhereItIs() throws Exception {
        String[] claims = {"X-Weir-Address: 192.0.2.9", "X-Weir-Uri: /", "X-Weir-Method: PUT", "Remote-User: ann"};
        for (int left = 9; left > 7; left--) {
            Answer answer = Client.of(nginx)
                    .rawFrom("127.0.0.2", "GET /probe/members?user-header=Remote-User HTTP/1.1", claims);
            assertThat(answer.remaining()).isEqualTo(Integer.toString(left));
        }
        assertThat(operator.act("look-up", "{'key': '127.0.0.2'}")).contains("\"used\":\"2\"");
        assertThat(Client.of(nginx).get("/_weir/refusal").status()).isEqualTo(404);
    }

    @Test
    void anInternalRedirectIsChargedOnce() {
        Client client = Client.of(nginx);
        Answer first = client.get("/redirected");

        assertThat(first.body()).isEqualTo("/probe/front-controller");
        assertThat(first.remaining()).isEqualTo("1");
        assertThat(client.statuses(2, "/redirected")).containsExactly(200, 429);
    }

    @Test
    void oddRequestsGetTheirOwnStatusAndNotA500() throws Exception {
        Client client = Client.of(nginx);
        assertThat(client.get("/private").status()).isEqualTo(403);
        assertThat(client.raw("GET /probe/;x/../search HTTP/1.1").status()).isEqualTo(400);
        assertThat(client.get("/probe/caf%C3%A9").status()).isEqualTo(200);
        assertThat(client.raw("GET /probe/caf\u00c3\u00a9 HTTP/1.1").status()).isEqualTo(429);
    }

    @Test
    void withoutItsConsoleNginxRefusesUnlessToldToLetThrough() throws Exception {
        String open = "location = /_weir/open { internal; return 204; }";
        try (Nginx shut = new Nginx(Server.freePort(), tomcat.port(), TOKEN, "");
                Nginx lenient = new Nginx(Server.freePort(), tomcat.port(), TOKEN, open)) {
            String ask = "location = /_weir/ask {";
            Build.edit(lenient.base().resolve("nginx.conf"), ask, ask + " error_page 502 504 = /_weir/open;");
            shut.start();
            lenient.start();

            assertThat(Client.of(shut).get("/probe/any").status()).isEqualTo(500);
            assertThat(Client.of(lenient).post("/probe/any?do=echo", "a=b").body())
                    .isEqualTo("a=b");
        }
    }

    @Test
    void traefiksPeerIsTheLastHopWhateverStandsBeforeIt() {
        Client traefik = asker().with("X-Forwarded-Method", "GET").with("X-Forwarded-Uri", "/probe/search");

        assertThat(traefik.from("192.0.2.1, 203.0.113.5")
                        .get("/weir/decide/traefik")
                        .remaining())
                .isEqualTo("1");
        assertThat(traefik.from("203.0.113.5").get("/weir/decide/traefik").remaining())
                .isEqualTo("0");
        Answer refused = traefik.from("192.0.2.2, 203.0.113.5").get("/weir/decide/traefik");
        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.header("Retry-After")).isNotNull();
    }

    @Test
    void aProxysUserCountsOnlyIfItsUrlNamesTheHeader() {
        Client traefik = asker().with("X-Forwarded-Method", "GET")
                .with("X-Forwarded-Uri", "/probe/members")
                .with("U", "gail")
                .with("R", "staff, gold");

        assertThat(List.of("", "?user-header=U", "?user-header=U&roles-header=R"))
                .map(query -> traefik.get("/weir/decide/traefik" + query).header("X-RateLimit-Limit"))
                .containsExactly("10", "20", "30");
    }

    @Test
    void anApplicationSharesCountersWithANodeInAnotherJvm() throws Exception {
        String question =
                "{'method': 'GET', 'url': '/probe/search', 'address': '203.0.113.6', 'headers': [], 'user': null}";
        try (Weir node = Weir.parse(RULES.formatted(redis.url()))) {
            Await.until(
                    "it has joined", () -> operator.values("status", "nodes").size() == 2);
            PlainRequest request = PlainRequest.of("GET", "/probe/search").withRemoteAddress("203.0.113.6");
            assertThat(node.gate().open(request).await(null)).isInstanceOf(Verdict.Pass.class);
        }

        assertThat(Operator.post(asker(), "/weir/decide", question).body())
                .contains("\"allowed\":true", "\"X-RateLimit-Remaining\":\"0\"");
        assertThat(Operator.post(asker(), "/weir/decide", question).body())
                .contains("\"allowed\":false", "\"status\":429", "Retry-After", "rate_limited");
        assertThat(Operator.post(asker(), "/weir/decide", question.replace("203.0.113.6", "example.com"))
                        .status())
                .isEqualTo(400);
    }

    @Test
    void needsTheToken() {
        for (Client stranger : List.of(operator.client(), asker().with("X-Weir-Token", TOKEN + "x"))) {
            assertThat(List.of("", "/nginx", "/nginx/refusal", "/traefik"))
                    .map(path -> stranger.get("/weir/decide" + path).body())
                    .allMatch(body -> body.contains("X-Weir-Token is missing or wrong"));
        }
        assertThat(asker().get("/weir/api/status").status()).isEqualTo(401);
    }

    @Test
    void aConsoleWithARuleThatNeedsAResponseDoesNotStartAndLeavesNoWeirBehind() throws Exception {
        assertThat(asker().get("/blind/decide/nginx/refusal").status()).isEqualTo(404);
        assertThat(tomcat.log()).contains("console can't start: the rules [busy] need the response");
        assertThat(operator.values("sites", "sites.name")).containsExactly("default");
    }

    @Test
    void aReloadWithARuleThatNeedsAResponseIsTurnedDown() throws Exception {
        Files.writeString(rules, RULES.formatted(redis.url()) + "  slow: {match: /slow, budget: 1s/min}\n");

        Await.until("it says why", () -> operator.read("api/status").contains("[slow] need the response"));
        assertThat(operator.values("status", "totals.rules.name"))
                .contains("search")
                .doesNotContain("slow");
    }

    private Client asker() {
        return new Client(tomcat.port(), Map.of("X-Weir-Token", TOKEN)).elsewhere();
    }
}
