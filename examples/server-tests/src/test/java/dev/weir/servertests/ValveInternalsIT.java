package dev.weir.servertests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.contract.Caching;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Tomcat;
import dev.weir.servertests.harness.Wire;
import java.io.File;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Where bodies, logins, tarpits and the cache meet what only Tomcat does. */
class ValveInternalsIT {
    private static final String RULES = """
            trusted-proxies: [127.0.0.1]
            body: {timeout: 3s}
            rules:
              fields: {match: [/*/body/**, /*/secure/saved, /*/probe/unread], by: field:account, limit: 1000/h}
              login: {match: POST /**/j_security_check, login: {account: "field:j_username"}}
              pit: {match: [/nowhere, /a/probe/pit], limit: 1/h, tarpit: 1s..1s}
              own-login:
                match: POST /a/probe/own-login
                login: {account: "field:account"}
                success: {status: 302, location: /probe/home}
              own-user: {match: POST /a/probe/own-login, by: user, limit: 1/h}
              crowd: {match: /a/probe/crowd, limit: 1/h, tarpit: 1s..1s}
              broken: {match: /a/broken, concurrency: {max: 1, queue: 0}}
              task: {match: /a/work/task, concurrency: {max: 1, queue: 0}}
              late: {match: /a/work/late, concurrency: {max: 1, queue: 0}}
              pages: {match: ["GET /*/static/**", "GET /*/work/cached/**"], cache: {ttl: 1h, for: everyone}}
            """;
    private static final String LISTENER = """
            import %1$s.servlet.*;
            import %1$s.servlet.http.*;

            @%1$s.servlet.annotation.WebListener
            public class Listener implements ServletRequestListener {
                public void requestInitialized(ServletRequestEvent event) {
                    event.getServletRequest().setAttribute("begun", "announced");
                }

                public void requestDestroyed(ServletRequestEvent event) {
                    var request = (HttpServletRequest) event.getServletRequest();
                    System.out.println(request.getQueryString() + " was " + request.getAttribute("begun"));
                }

                /** Denies access as security frameworks do, by forwarding to a page that says so. */
                @%1$s.servlet.annotation.WebFilter(filterName = "shiroFilter", value = "/work/*", asyncSupported = true)
                public static class Denier extends HttpFilter {
                    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
                            throws java.io.IOException, ServletException {
                        if ("intruder".equals(request.getHeader("User-Agent"))) {
                            request.getRequestDispatcher("/probe/denied").forward(request, response);
                        } else {
                            chain.doFilter(request, response);
                        }
                    }
                }

                /** Breaks the connection as if too late for Tomcat's last look for an exception, a rare race otherwise. */
                @%1$s.servlet.annotation.WebServlet(value = "/broken", asyncSupported = true)
                public static class Broken extends HttpServlet {
                    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws ServletException {
                        request.startAsync();
                        try {
                            var field = request.getClass().getDeclaredField("request");
                            field.setAccessible(true);
                            ((org.apache.catalina.connector.Request) field.get(request))
                                    .getCoyoteRequest()
                                    .action(org.apache.coyote.ActionCode.CLOSE_NOW, null);
                        } catch (ReflectiveOperationException e) {
                            throw new ServletException(e);
                        }
                    }
                }
            }
            """;
    private static final String FILE = "0123456789".repeat(20_000);

    @Nested
    class OnTomcat9 extends Cases {
        OnTomcat9() {
            super("9");
        }
    }

    @Nested
    class OnTomcat11 extends Cases {
        OnTomcat11() {
            super("11");
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Cases {
        private final String version;
        private Tomcat tomcat;

        Cases(String version) {
            this.version = version;
        }

        /** There is no root application, /twice has a second valve, and /tls wants HTTPS for its login. */
        @BeforeAll
        void start() throws Exception {
            tomcat = new Tomcat(version).unzipValve(RULES).add("Engine", Tomcat.VALVE);
            Path application = deploy("a");
            Files.writeString(application.resolve("static/large.txt"), FILE);
            addListener(application);
            Path twice = Files.createDirectories(deploy("twice").resolve("META-INF"));
            Files.writeString(twice.resolve("context.xml"), "<Context>" + Tomcat.VALVE + "</Context>");
            Build.edit(deploy("tls").resolve("WEB-INF/web.xml"), "<login-config>", """
                    <security-constraint>
                      <web-resource-collection>
                        <web-resource-name>tls</web-resource-name>
                        <url-pattern>/tls-only/*</url-pattern>
                      </web-resource-collection>
                      <user-data-constraint><transport-guarantee>CONFIDENTIAL</transport-guarantee></user-data-constraint>
                    </security-constraint>
                    <login-config>""");
            Build.edit(deploy("inside").resolve("WEB-INF/web.xml"), "<login-config>", """
                    <filter>
                      <filter-name>insiders</filter-name>
                      <filter-class>org.apache.catalina.filters.RemoteCIDRFilter</filter-class>
                      <init-param><param-name>allow</param-name><param-value>127.0.0.1/32</param-value></init-param>
                    </filter>
                    <filter-mapping><filter-name>insiders</filter-name><url-pattern>/static/*</url-pattern></filter-mapping>
                    <login-config>""");
            tomcat.add("Host", "<Valve className='org.apache.catalina.authenticator.SingleSignOn'/>");
            tomcat.start();
        }

        private Path deploy(String name) throws Exception {
            Path application = tomcat.probe().unpack(tomcat.webapps().resolve(name));
            Build.edit(application.resolve("WEB-INF/web.xml"), "BASIC", "FORM");
            return application;
        }

        private void addListener(Path application) throws Exception {
            Path source = application.resolve("WEB-INF/classes/Listener.java");
            Files.writeString(source, LISTENER.formatted(tomcat.probe().name().toLowerCase(Locale.ROOT)));
            String api = Stream.of("servlet-api", "catalina", "tomcat-coyote")
                    .map(jar -> Build.home("tomcat-" + version) + "/lib/" + jar + ".jar")
                    .collect(joining(File.pathSeparator));
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", api, "" + source))
                    .isZero();
        }

        @AfterAll
        void stop() throws Exception {
            tomcat.stop();
            assertThat(tomcat.log()).doesNotContainPattern("Exception.*\\R\\s+at dev\\.weir\\.tomcat");
        }

        @Test
        void twoValvesReadOneBody() {
            Client client = Client.of(tomcat);
            assertThat(client.post("/twice/body/x?listener", "account=two").body())
                    .isEqualTo("listener: account=two");
            Answer answer = client.post("/twice/body/x?read=parameters", "account=two");
            assertThat(answer.body()).contains("account=two");
            assertThat(answer.remaining()).isEqualTo("998");
            assertThat(client.post("/twice/body/x", "account=other").remaining())
                    .isEqualTo("999");
        }

        @Test
        void aBodyThatTheApplicationIgnoresIsGoneByTheConnectionsNextRequest() throws Exception {
            String request = "POST %s HTTP/1.1\r\nHost: localhost\r\nConnection: %s\r\nContent-Type: " + Client.FORM
                    + "\r\nContent-Length: 9\r\n\r\naccount=%s";
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), tomcat.port())) {
                socket.setSoTimeout((int) Await.PATIENCE.toMillis());
                socket.getOutputStream()
                        .write((request.formatted("/a/probe/unread", "keep-alive", "1")
                                        + request.formatted("/a/probe/plain?do=echo", "keep-alive", "2")
                                        + request.formatted("/a/body/x?listener", "close", "3"))
                                .getBytes(ISO_8859_1));
                assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                        .containsSubsequence("/probe/unread", "\r\n\r\naccount=2HTTP", "listener: account=3")
                        .doesNotContain("account=1");
            }
        }

        @Test
        void aPostThatWaitedForALoginKeepsItsBody() {
            Client client = Client.of(tomcat);
            client = client.withCookieOf(client.post("/a/secure/saved?do=echo", "account=saved"));
            client = signIn(client, "/a");
            assertThat(client.get("/a/secure/saved?do=echo").body()).isEqualTo("account=saved");
        }

        /** Keeps the session's cookie and that of single sign-on. */
        private Client signIn(Client client, String application) {
            HttpResponse<Void> answer = Client.HTTP
                    .sendAsync(
                            client.with("Content-Type", Client.FORM)
                                    .request(application + "/j_security_check")
                                    .POST(BodyPublishers.ofString("j_username=bob&j_password=" + Probe.PASSWORD))
                                    .build(),
                            BodyHandlers.discarding())
                    .join();
            assertThat(answer.statusCode()).isEqualTo(303);
            Stream<String> cookies =
                    answer.headers().allValues("Set-Cookie").stream().map(line -> line.split(";", 2)[0]);
            return client.with("Cookie", String.join("; ", cookies.toList()));
        }

        @Test
        void aRedirectToHttpsIsNoLoginEvenWithAUserFromSingleSignOn() {
            Client client = Client.of(tomcat);
            Client bob = signIn(client.withCookieOf(client.get("/a/secure/page")), "/a");
            assertThat(bob.get("/tls/secure/page?do=user").body()).isEqualTo("bob");
            assertThat(IntStream.range(0, 6)
                            .mapToObj(i -> bob.post("/tls/tls-only/j_security_check", "j_username=ann&j_password=x"))
                            .map(Answer::status))
                    .containsExactly(302, 302, 302, 302, 302, 429);
        }

        @Test
        void aStalledHttp2UploadEndsAtTheDeadline() throws Exception {
            Client client = Client.of(tomcat).with("Content-Type", Client.FORM);
            HttpClient http2 = upgraded(client);
            try (SubmissionPublisher<ByteBuffer> never = new SubmissionPublisher<>()) {
                var unused = http2.sendAsync(
                        client.request("/a/body/stalled")
                                .POST(BodyPublishers.fromPublisher(never))
                                .build(),
                        BodyHandlers.discarding());
                // This client shows no response while it still has a body to send.
                tomcat.awaitLog("POST /a/body/stalled HTTP/2.0\" 408");
                tomcat.awaitLog("body_timeout");
            }
        }

        @Test
        void aTarpitHoldsWhatNoApplicationWouldServe() throws Exception {
            Client client = Client.of(tomcat);
            assertThat(client.get("/nowhere").status()).isEqualTo(404);
            for (String[] request : new String[][] {{"GET", "/nowhere"}, {"TRACE", "/a/probe/pit"}}) {
                long start = System.nanoTime();
                Answer answer = client.send(request[0], request[1]);
                assertThat(answer.status()).isEqualTo(429);
                assertThat(answer.body()).contains("rate_limited");
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
            }
        }

        @Test
        void aTarpitHoldsMoreRequestsThanThereAreThreadsAndListenersHearOfBothEnds() throws Exception {
            Client client = Client.of(tomcat);
            assertThat(client.get("/a/probe/crowd").status()).isEqualTo(200);
            long start = System.nanoTime();
            var held = Stream.generate(() -> client.getLater("/a/probe/crowd?tarpitted")
                            .thenApply(answer -> answer.status() == 429 ? System.nanoTime() - start : 0))
                    .limit(2 * Tomcat.WORKERS)
                    .toList();
            assertThat(held).allMatch(nanos -> nanos.join() >= 1_000_000_000);
            tomcat.awaitLog("tarpitted was announced");
            assertThat(tomcat.log()).doesNotContain("tarpitted was null");
        }

        @Test
        void aPermitComesBackFromARequestThatTomcatDropsWithoutCallingAListener() throws Exception {
            Client client = Client.of(tomcat);
            Wire broken = new Wire(client, "GET", "/a/broken");
            try (broken) {
                tomcat.awaitLog("non-recycled request");
            }
            assertThat(client.send("POST", "/a/broken").status()).isEqualTo(405);
        }

        @Test
        void aPermitOutlastsAnHttp2StreamThatIsReset() throws Exception {
            Client client = Client.of(tomcat);
            var leaving = upgraded(client)
                    .sendAsync(
                            client.request("/a/work/task?async=original&hold").build(), BodyHandlers.discarding());
            Await.until(
                    "the work has begun",
                    () -> client.get("/a/runs/work/task").body().equals("1"));
            leaving.cancel(true);
            tomcat.awaitLog("/a/work/task\\S+ HTTP/2.0");
            assertThat(client.statuses(3, "/a/work/task")).containsOnly(429);
            client.send("POST", "/a/runs/work/task");
            Await.until("the permit is back", () -> client.get("/a/work/task").status() == 200);
        }

        @Test
        void aPermitDoesNotWaitForTheRequestThatInheritsARecycledOne() throws Exception {
            Client client = Client.of(tomcat);
            assertThat(client.get("/a/work/late?async=outlive&hold").status()).isEqualTo(500);
            // Tomcat reuses the latest request first, so one of these inherits it.
            Crowd heirs = Crowd.of(8, i -> client.getLater("/a/work/heirs?hold"));
            try {
                Await.until(
                        "the heirs are held",
                        () -> client.get("/a/runs/work/heirs").body().equals("8"));
                assertThat(client.get("/a/work/late").status()).isEqualTo(429);
                client.send("POST", "/a/runs/work/late");
                Await.until(
                        "the permit is back", () -> client.get("/a/work/late").status() == 200);
            } finally {
                client.send("POST", "/a/runs/work/heirs");
            }
            assertThat(heirs.statuses()).containsOnly(200);
        }

        private static HttpClient upgraded(Client client) throws Exception {
            HttpClient http2 =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_2).build();
            http2.send(client.request("/a/probe/upgrade").build(), BodyHandlers.discarding());
            return http2;
        }

        @Test
        void aGuessThatTheSignInFilterHasCheckedCountsThoughAUsersRuleRefusesIt() throws Exception {
            Client client = Client.of(tomcat);
            assertThat(Stream.generate(() -> client.post("/a/probe/own-login?do=bad-login", "account=ann"))
                            .map(Answer::status)
                            .limit(6))
                    .containsExactly(409, 429, 429, 429, 429, 429);
            tomcat.awaitLog("banned .*rule=own-login");
        }

        @Test
        void theCacheStaysOutOfARequestThatTheSignInFilterForwards() {
            Client client = Client.of(tomcat);
            Client intruder = client.with("User-Agent", "intruder");
            assertThat(Stream.of(intruder, client, client, intruder)
                            .map(visitor ->
                                    visitor.get("/a/work/cached/guarded").body()))
                    .containsExactly("/probe/denied", "run 1", "run 1", "/probe/denied");
        }

        @Test
        void aHitDoesNotGetRoundTomcatsAddressFilter() throws Exception {
            Client client = Client.of(tomcat);
            String request = "GET /inside/static/fox.txt HTTP/1.0";
            for (int i = 0; i < 3; i++) {
                assertThat(client.raw(request).status()).isEqualTo(200);
            }
            assertThat(client.rawFrom("127.0.0.2", request).status()).isEqualTo(403);
            Caching.fill(client, "/inside/work/cached/open");
        }

        @Test
        void aFileLargeEnoughForSendfileIsCachedWhole() throws Exception {
            Client client = Client.of(tomcat);
            assertThat(client.get("/a/static/large.txt").body()).isEqualTo(FILE);
            // A client can have the whole file, and ask again, before the request that fills the cache has ended.
            Await.until("it is a hit", () -> {
                Answer again = client.get("/a/static/large.txt");
                assertThat(again.body()).isEqualTo(FILE);
                assertThat(again.header("Cache-Status")).containsAnyOf("hit", "collapsed");
                return again.header("Cache-Status").contains("hit");
            });
        }

        @Test
        void whatAsyncWorkWritesToTomcatsOwnResponseIsCached() {
            Client client = Client.of(tomcat);
            for (String style : new String[] {"original", "dispatch"}) {
                String path = "/a/work/cached/" + style + "?async=" + style;
                assertThat(Stream.generate(() -> client.get(path).body()).limit(3))
                        .containsOnly("run 1");
            }
        }
    }
}
