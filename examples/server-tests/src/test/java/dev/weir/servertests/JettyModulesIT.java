package dev.weir.servertests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The module among Jetty's other modules, on a server that runs all its environments side by side. */
class JettyModulesIT {
    private static final String RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              two: {match: /*/probe/two, limit: 2/h}
              host: {match: shop.example/*/probe/host, limit: 1/h}
              user:
                match: /{app}/probe/user/{run}
                by: user + path:app + path:run | ip
                tiers: [{when: "role:gold", limit: 2/h}, {limit: 1/h}]
              logins: {match: /**/j_security_check/**, limit: 1/h}
              files: {match: /files/**, by: user, limit: 1/h}
              cached: {match: /*/static/fox.txt, cache: {ttl: 1h, for: everyone}}
              slow-address: {match: /*/probe/slow, algorithm: leaky-bucket, limit: 12/min, burst: 2}
              slow-user: {match: /*/secure/slow, by: user + ip, algorithm: leaky-bucket, limit: 12/min, burst: 2}
            """;

    private static final String PAGE = "a long page ".repeat(9000);

    private static final String REWRITE_XML = """
            <?xml version="1.0"?>
            <!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">
            <Configure id="Rewrite" class="org.eclipse.jetty.rewrite.handler.RuleContainer">
              <Call name="addRule">
                <Arg>
                  <New class="org.eclipse.jetty.rewrite.handler.RewritePatternRule">
                    <Arg>/alias</Arg>
                    <Arg>/ee10/probe/two</Arg>
                  </New>
                </Arg>
              </Call>
            </Configure>
            """;

    private static final String FILES_XML = """
            <?xml version="1.0"?>
            <!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">
            <Configure id="Contexts" class="org.eclipse.jetty.server.handler.ContextHandlerCollection">
              <Call name="addHandler">
                <Arg>
                  <New class="org.eclipse.jetty.server.handler.ContextHandler">
                    <Set name="contextPath">/files</Set>
                    <Set name="baseResourceAsString"><Property name="jetty.base"/>/webapps/ee10/static</Set>
                    <Set name="handler"><New class="org.eclipse.jetty.server.handler.ResourceHandler"/></Set>
                  </New>
                </Arg>
              </Call>
            </Configure>
            """;

    @Nested
    class On120 extends Checks {
        On120() {
            super("12.0", List.of("ee8", "ee9", "ee10"));
        }
    }

    @Nested
    class On121 extends Checks {
        On121() {
            super("12.1", List.of("ee8", "ee9", "ee10", "ee11"));
        }
    }

    /** Connections idle out after 2 s here, so no test keeps one. */
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Checks {
        private final String version;
        private final List<String> environments;
        private Jetty jetty;

        Checks(String version, List<String> environments) {
            this.version = version;
            this.environments = environments;
        }

        @BeforeAll
        void start() throws Exception {
            jetty = new Jetty(version, "ee10")
                    .withModule("etc/other.yaml", RULES)
                    .with("--modules=forwarded,proxy-protocol,rewrite,qos", "etc/files.xml")
                    .with("--modules=" + (version.equals("12.0") ? "gzip" : "compression-gzip"))
                    .with("weir.anonymousApplications=/other,/listed")
                    .with("weir.config=etc/other.yaml", "jetty.http.idleTimeout=2000", "jetty.deploy.scanInterval=1");
            Files.writeString(jetty.base().resolve("etc/jetty-rewrite-rules.xml"), REWRITE_XML);
            Files.writeString(jetty.base().resolve("etc/files.xml"), FILES_XML);
            for (String environment : environments) {
                jetty.withEnvironment(environment);
                Files.writeString(jetty.webapps().resolve(environment + ".properties"), "environment=" + environment);
                Jetty.probeFor(environment).unpack(jetty.webapps().resolve(environment));
                Files.writeString(jetty.webapps().resolve(environment + "/static/fox.txt"), PAGE);
                Path open = Files.createDirectories(jetty.webapps().resolve("open-" + environment + "/WEB-INF"));
                Files.writeString(open.resolve("web.xml"), "<web-app/>");
                Files.copy(
                        jetty.webapps().resolve(environment + ".properties"),
                        jetty.webapps().resolve("open-" + environment + ".properties"));
            }
            jetty.start();
        }

        @AfterAll
        void stop() throws Exception {
            jetty.stop();
        }

        private Client client() {
            return Client.of(jetty);
        }

        private static Answer get(Client client, String path) throws IOException {
            return client.raw("GET " + path + " HTTP/1.0");
        }

        private static List<Integer> statuses(String path, Client... clients) throws IOException {
            List<Integer> statuses = new ArrayList<>();
            for (Client client : clients) {
                statuses.add(get(client, path).status());
            }
            return statuses;
        }

        @Test
        void theForwardedModuleLetsNoClientChooseItsAddress() throws Exception {
            Client client = client();
            Client[] behindProxy = {
                client.from("10.0.0.1, " + client.address()),
                client.from("10.0.0.2, " + client.address()),
                client.with("Forwarded", "for=10.0.0.3")
            };
            assertThat(statuses("/ee10/probe/two", behindProxy)).containsExactly(200, 200, 429);
            List<Integer> direct = new ArrayList<>();
            for (Client claiming : List.of(client(), client(), client().from("127.0.0.1, 10.0.0.4"))) {
                direct.add(claiming.rawFrom("127.0.0.2", "GET /ee10/probe/two HTTP/1.0")
                        .status());
            }
            assertThat(direct).containsExactly(200, 200, 429);
        }

        @Test
        void aHostsRuleFollowsTheNameThatJettyRoutesOn() throws Exception {
            Client client = client();
            assertThat(statuses(
                            "/ee10/probe/host",
                            client.with("Host", "shop.example"),
                            client.with("X-Forwarded-Host", "shop.example"),
                            client))
                    .containsExactly(200, 429, 200);
        }

        @Test
        void theProxyProtocolNamesTheClient() throws Exception {
            List<String> statuses = new ArrayList<>();
            for (String source : List.of("203.0.113.1", "203.0.113.1", "203.0.113.1", "203.0.113.2")) {
                String request = "PROXY TCP4 " + source + " 127.0.0.1 1000 80\r\nGET /ee10/probe/two HTTP/1.0\r\n"
                        + "X-Forwarded-For: " + client().address() + "\r\n\r\n";
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), jetty.port())) {
                    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
                    statuses.add(new String(socket.getInputStream().readAllBytes(), ISO_8859_1).substring(9, 12));
                }
            }
            assertThat(statuses).containsExactly("200", "200", "429", "200");
        }

        @Test
        void everyUriThatJettyTakesForALoginCountsAsOne() throws Exception {
            Client client = client();
            assertThat(statuses("/ee8/probe/j_security_check", client, client)).containsExactly(200, 429);
            for (String path : List.of(
                    "xj_security_check", "x%6a_security_check/y", "x;j_security_check", "j_security_check/../x")) {
                assertThat(get(client, "/ee8/probe/" + path).status()).as(path).isEqualTo(429);
            }
        }

        @Test
        void aUriThatLooksLikeALoginKeepsItsOwnRules() throws Exception {
            Client client = client();
            assertThat(statuses("/ee8/probe/two", client, client)).containsExactly(200, 200);
            assertThat(get(client, "/ee8/probe/two;j_security_check").status()).isEqualTo(429);
        }

        @Test
        void aRewrittenPathCountsAsItsTarget() throws Exception {
            Client client = client();
            assertThat(statuses("/alias", client, client, client)).containsExactly(200, 200, 429);
        }

        @Test
        void aRuleByUserCoversAContextWithoutSecurity() throws Exception {
            Client client = client();
            assertThat(statuses("/files/fox.txt", client, client, client())).containsExactly(200, 429, 200);
        }

        @Test
        void theLogNamesEachApplicationThatHasNoContainerLogin() throws Exception {
            for (String environment : environments) {
                assertThat(jetty.log())
                        .contains("signs nobody in to /open-" + environment + ",")
                        .doesNotContain("signs nobody in to /" + environment + ",");
            }
        }

        @Test
        void anApplicationWithItsOwnSignInServesOnlyIfItIsListed() throws Exception {
            for (String environment : environments) {
                String name = "spring-" + environment;
                deployWithSignIn(name, environment);
                jetty.awaitLog("Weir can't protect /" + name + ":");
                assertThat(get(client(), "/" + name + "/probe/any").status()).isIn(404, 503);
            }
            deployWithSignIn("listed", "ee10");
            Await.until("it serves", () -> get(client(), "/listed/probe/any").status() == 200);
        }

        private void deployWithSignIn(String name, String environment) throws IOException {
            Path application = jetty.base().resolve(name);
            Jetty.probeFor(environment).unpack(application);
            Build.edit(application.resolve("WEB-INF/web.xml"), ">sign-in<", ">springSecurityFilterChain<");
            Files.writeString(jetty.webapps().resolve(name + ".properties"), "environment=" + environment);
            Files.move(application, jetty.webapps().resolve(name));
        }

        @Test
        void theServersCompressionLeavesHitsWhole() throws Exception {
            HttpClient http =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            for (String environment : environments) {
                String path = "/" + environment + "/static/fox.txt";
                for (String outcome : List.of("fwd=", "hit")) {
                    var packed = http.send(
                            client().with("Accept-Encoding", "gzip")
                                    .request(path)
                                    .build(),
                            BodyHandlers.ofInputStream());
                    assertThat(packed.headers().firstValue("Cache-Status").orElseThrow())
                            .as(path)
                            .contains(outcome);
                    assertThat(packed.headers().allValues("Content-Encoding")).containsExactly("gzip");
                    assertThat(new GZIPInputStream(packed.body())).hasContent(PAGE);
                    assertThat(get(client(), path).body()).isEqualTo(PAGE);
                }
            }
        }

        @Test
        void theApplicationsSeeNoneOfWeir() throws Exception {
            Client client = client().with("X-Probe-Resource", "dev/weir/Weir.class");
            for (String environment : environments) {
                assertThat(get(client, "/" + environment + "/probe/any?do=resource")
                                .body())
                        .isEqualTo("false");
            }
        }

        @Test
        void usersAreKnownInEveryEnvironmentAndAfterARedeploy() throws Exception {
            Map<String, Answer> sessions = new HashMap<>();
            for (String environment : environments) {
                knowsUsers("/" + environment + "/probe/user/before");
                sessions.put(environment, get(client(), "/" + environment + "/probe/any?do=session"));
            }
            for (String environment : environments) {
                Files.setLastModifiedTime(jetty.webapps().resolve(environment), FileTime.from(Instant.now()));
            }
            for (String environment : environments) {
                Answer old = sessions.get(environment);
                Await.until(environment + " is redeployed", () -> {
                    Answer now = get(client().withCookieOf(old), "/" + environment + "/probe/any?do=session");
                    // The old application can give a new session too, to a request that it took in as it stopped.
                    return now.status() == 200
                            && !now.body().equals(old.body())
                            && get(client(), "/" + environment + "/probe/any").status() == 200;
                });
                knowsUsers("/" + environment + "/probe/user/after");
            }
            assertThat(jetty.log()).doesNotContain("Restarting");
        }

        /** The two share an address, so they would share a limit if they counted as anonymous. */
        private void knowsUsers(String path) throws IOException {
            Client ann = client().basic("ann", Probe.PASSWORD);
            Client gail = ann.basic("gail", Probe.PASSWORD);
            assertThat(statuses(path, ann, ann, gail, gail, gail)).as(path).containsExactly(200, 429, 200, 200, 429);
        }

        @Test
        void aDelayOutlastsTheIdleTimeout() {
            List<CompletableFuture<HttpResponse<String>>> responses = new ArrayList<>();
            for (HttpClient.Version protocol : HttpClient.Version.values()) {
                for (String environment : environments) {
                    for (String path : List.of("/probe/slow", "/secure/slow")) {
                        var request = client().basic("ann", Probe.PASSWORD)
                                .request("/" + environment + path + "?do=user")
                                .build();
                        HttpClient http =
                                HttpClient.newBuilder().version(protocol).build();
                        responses.add(http.sendAsync(request, BodyHandlers.ofString()));
                        responses.add(http.sendAsync(request, BodyHandlers.ofString()));
                    }
                }
            }
            assertThat(responses.stream().map(CompletableFuture::join))
                    .allSatisfy(response -> {
                        assertThat(response.body()).as("%s", response).isEqualTo("ann");
                        assertThat(response.headers().firstValue("X-Probe-Filtered"))
                                .hasValue("yes");
                    })
                    .extracting(HttpResponse::version)
                    .contains(HttpClient.Version.values());
        }
    }
}
