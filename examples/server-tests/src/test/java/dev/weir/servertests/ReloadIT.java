package dev.weir.servertests;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.contract.Caching;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Runs;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each adapter follows its rules file, however that is replaced. */
class ReloadIT {
    /** The limit of {@code edition} tells which file is in force. */
    private static final String RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              edition: {match: /probe/edition, limit: %d/h}
              kept: {match: /probe/kept, limit: 100/h}
            """;

    /** None of these kinds is there at the start. */
    private static final String NEW_KINDS = """
              members: {match: /secure/members, by: user, limit: 1/h}
              pages: {match: GET /work/cached, cache: {ttl: 1h, for: everyone}}
              accounts: {match: /body/accounts, by: field:account, limit: 1/h}
              busy: {match: /work/busy, concurrency: {max: 1, queue: 0}}
            """;

    private static final String BY_ATTRIBUTE = "  blind: {by: 'attribute:tenant', limit: 1/h}";

    @AutoClose
    private Server server;

    private Path file;
    private Client regular;
    private int counted;

    @Test
    void theValve() throws Exception {
        Tomcat tomcat = new Tomcat("11").unzipValve("").add("Engine", "<Valve className='dev.weir.tomcat.WeirValve'/>");
        tomcat.probe().unpack(tomcat.webapps().resolve("ROOT"));
        Files.createDirectory(tomcat.webapps().resolve("open"));
        follows(tomcat, "conf/weir.yaml", BY_ATTRIBUTE, "afterFilters");
        server.awaitLog("no sign-in in the application /open");
    }

    @Test
    void theFilter() throws Exception {
        follows(
                new Tomcat("9").withFilter("rules: {}"),
                "webapps/ROOT/WEB-INF/weir.yaml",
                "  blind: {match: POST /j_security_check, limit: 1/h}",
                "Tomcat valve");
    }

    @Test
    void theJettyModule() throws Exception {
        Jetty jetty = new Jetty("12.1", "ee11").withModule("");
        Files.createDirectories(jetty.webapps().resolve("open/WEB-INF"));
        follows(jetty, "etc/weir.yaml", BY_ATTRIBUTE, "handlersSetAttributes");
        server.awaitLog("signs nobody in to /open, so the rules \\[members");
    }

    private void follows(Server installed, String rules, String unservable, String advice) throws Exception {
        server = installed;
        file = server.base().resolve(rules);
        mount(1);
        Files.delete(file);
        Files.createSymbolicLink(file, Path.of("..data/weir.yaml"));
        server.start();
        regular = Client.of(server);
        awaitEdition(1);
        assertThat(regular.post("/probe/any?do=classes", "").body())
                .as("what the application gets when a request is only timed")
                .contains("class ")
                .doesNotContain("dev.weir.filter", "dev.weir.tomcat");

        mount(2);
        awaitEdition(2);

        Files.move(Files.writeString(file.resolveSibling("draft"), RULES.formatted(3)), file, ATOMIC_MOVE);
        awaitEdition(3);

        Files.writeString(file, RULES.formatted(4) + "  typo: {limt: 1/h}");
        server.awaitLog("keeps its old rules: .*weir\\.yaml:5.*limt");
        assertEdition(3);

        Files.writeString(file, RULES.formatted(5) + unservable);
        server.awaitLog("keeps its old rules: .*blind.*" + advice);
        assertEdition(3);

        Files.writeString(file, RULES.formatted(6) + NEW_KINDS);
        awaitEdition(6);
        assertNewKindsWork();
    }

    /** Does what Kubernetes does when a ConfigMap changes: it fills a new directory, and swaps the link to it. */
    private void mount(int edition) throws IOException {
        Path directory = Files.createDirectory(file.resolveSibling(".." + edition));
        Files.writeString(directory.resolve("weir.yaml"), RULES.formatted(edition));
        Path link = Files.createSymbolicLink(file.resolveSibling("..data_tmp"), directory.getFileName());
        Files.move(link, file.resolveSibling("..data"), ATOMIC_MOVE);
    }

    private int edition() {
        return Integer.parseInt(Client.of(server).get("/probe/edition").header("X-RateLimit-Limit"));
    }

    private void awaitEdition(int edition) throws Exception {
        Await.until("edition " + edition + " is in force", () -> edition() == edition);
        assertEdition(edition);
    }

    private void assertEdition(int edition) {
        assertThat(edition()).isEqualTo(edition);
        counted++;
        assertThat(regular.get("/probe/kept").remaining()).isEqualTo(Integer.toString(100 - counted));
    }

    private void assertNewKindsWork() throws Exception {
        assertThat(Stream.of("ann", "ann", "bob")
                        .map(user -> Client.of(server)
                                .basic(user, Probe.PASSWORD)
                                .get("/secure/members")
                                .status()))
                .containsExactly(200, 429, 200);
        assertThat(Stream.of("a", "a", "b")
                        .map(account -> Client.of(server)
                                .post("/body/accounts?read=bytes", "account=" + account)
                                .status()))
                .containsExactly(200, 429, 200);
        assertThat(Caching.fill(regular, "/work/cached").body()).isEqualTo("run 1");
        try (Runs runs = new Runs("/work/busy", server)) {
            CompletableFuture<Answer> working = regular.getLater("/work/busy?hold&async=original");
            runs.await(1);
            assertThat(regular.get("/work/busy").status()).isEqualTo(429);
            runs.release();
            assertThat(working.join().status()).isEqualTo(200);
        }
        Await.until("the permit is back", () -> regular.get("/work/busy").status() == 200);
    }
}
