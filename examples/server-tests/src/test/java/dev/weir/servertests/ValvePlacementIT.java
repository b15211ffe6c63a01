package dev.weir.servertests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.redis.RedisServer;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import dev.weir.servertests.harness.Tomcat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The valve in each place that an administrator might put it, and among other valves. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ValvePlacementIT {
    private static final String REMOTE_IP = "<Valve className='org.apache.catalina.valves.RemoteIpValve'/>";
    private static final String REWRITE = "<Valve className='org.apache.catalina.valves.rewrite.RewriteValve'/>";

    /** Trusts no proxy, so only a RemoteIpValve can tell the clients apart. */
    private static final String RULES = """
            rules:
              address: {match: /*/*/address, limit: 2/h}
              user: {match: /*/*/user, by: user, limit: 2/h}
            """;

    /** What Maven gives an application that depends on weir-filter and weir-redis. */
    private static final String THIN_JARS =
            "weir-(core|filter|redis)-.*(?<!tests)\\.jar|(?!weir|junit|surefire|jakarta|tomcat).*\\.jar";

    private final List<Tomcat> servers = new ArrayList<>();

    private Tomcat tomcat(String version, String rules) throws IOException {
        Tomcat tomcat = new Tomcat(version).unzipValve(rules).withManager();
        servers.add(tomcat);
        return tomcat;
    }

    @AfterEach
    void stop() throws Exception {
        for (Tomcat tomcat : servers) {
            tomcat.stop();
        }
        servers.clear();
    }

    private static Path deploy(Tomcat tomcat, String name, String valves) throws IOException {
        Path application = tomcat.probe().unpack(tomcat.webapps().resolve(name));
        Files.createDirectories(application.resolve("META-INF"));
        Files.writeString(application.resolve("META-INF/context.xml"), "<Context>" + valves + "</Context>");
        return application;
    }

    private static void countsEachAddress(Tomcat tomcat, String application) {
        String path = application + "/secure/address";
        assertThat(Client.of(tomcat).statuses(3, path)).containsExactly(401, 401, 429);
        assertThat(Client.of(tomcat).get(path).status()).isEqualTo(401);
    }

    private static void countsEachUser(Tomcat tomcat, String application) {
        String user = "user-" + Client.of(tomcat).address();
        assertThat(Stream.generate(() ->
                                Client.of(tomcat).with("X-Probe-User", user).get(application + "/probe/user"))
                        .limit(3))
                .extracting(Answer::status)
                .containsExactly(200, 200, 429);
    }

    @ParameterizedTest
    @CsvSource({"11, Engine, Engine", "10.1, Engine, Host", "9, Host, Host"})
    void aLaterRemoteIpValveIsRespected(String version, String weir, String remoteIp) throws Exception {
        Tomcat tomcat = tomcat(version, RULES).add(weir, Tomcat.VALVE).add(remoteIp, REMOTE_IP);
        deploy(tomcat, "a", "");
        tomcat.start();
        countsEachAddress(tomcat, "/a");
    }

    @ParameterizedTest
    @CsvSource({"11, Engine", "9, Host"})
    void applicationsAreCoveredWhenDeployedLaterOrReloaded(String version, String level) throws Exception {
        Tomcat tomcat = tomcat(version, RULES).add(level, Tomcat.VALVE);
        tomcat.start();
        Path late = deploy(tomcat, "late", REMOTE_IP + REWRITE);
        Files.writeString(late.resolve("WEB-INF/rewrite.config"), "RewriteRule ^/alias$ /probe/address [L]\n");
        tomcat.manage("deploy?path=/late&war=late");
        for (int starts = 0; starts < 2; starts++) {
            countsEachAddress(tomcat, "/late");
            countsEachUser(tomcat, "/late");
            assertThat(Client.of(tomcat).statuses(3, "/late/alias")).containsExactly(200, 200, 429);
            tomcat.manage("reload?path=/late");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"9", "10.1", "11"})
    void inAContextItCoversThatApplicationAlone(String version) throws Exception {
        Tomcat tomcat = tomcat(version, RULES).add("Engine", REMOTE_IP);
        Files.writeString(tomcat.base().resolve("conf/bad.yaml"), "rules: {site: {limit: lots}}");
        deploy(tomcat, "covered", Tomcat.VALVE);
        deploy(tomcat, "open", "");
        deploy(tomcat, "bad", Tomcat.VALVE.replace("/>", " config='conf/bad.yaml'/>"));
        tomcat.start();
        for (int starts = 0; starts < 2; starts++) {
            countsEachAddress(tomcat, "/covered");
            countsEachUser(tomcat, "/covered");
            tomcat.manage("reload?path=/covered");
        }
        assertThat(Client.of(tomcat).statuses(3, "/open/probe/address")).containsOnly(200);
        assertThat(Client.of(tomcat).get("/bad/probe/any").status()).isEqualTo(404);
        assertThat(tomcat.log()).containsPattern("bad\\.yaml:1.*'lots' is not a rate");

        Files.writeString(tomcat.base().resolve("conf/weir.yaml"), "rules: [");
        Client.of(tomcat).basic("operator", Probe.PASSWORD).get("/manager/text/reload?path=/covered");
        assertThat(Client.of(tomcat).get("/covered/probe/any").status()).isIn(404, 503);
    }

    @Test
    void usersAreFoundWhereverTheSignInFilterIsMapped() throws Exception {
        Tomcat tomcat = tomcat("11", RULES)
                .add("Engine", REMOTE_IP)
                .add("Engine", "<Valve className='dev.weir.tomcat.WeirValve'/>");
        String mapping = "<filter-name>sign-in</filter-name>\n    <url-pattern>/*</url-pattern>";
        Path spring = deploy(tomcat, "spring", "").resolve("WEB-INF/web.xml");
        Path servlet = deploy(tomcat, "servlet", "").resolve("WEB-INF/web.xml");
        Path narrow = deploy(tomcat, "narrow", "").resolve("WEB-INF/web.xml");
        Build.edit(servlet, mapping, "<filter-name>sign-in</filter-name><servlet-name>probe</servlet-name>");
        Build.edit(
                narrow,
                mapping,
                "<filter-name>last</filter-name><url-pattern>/*</url-pattern></filter-mapping>"
                        + "<filter-mapping><filter-name>sign-in</filter-name><url-pattern>/secure/*</url-pattern>");
        for (Path descriptor : List.of(spring, servlet, narrow)) {
            Build.edit(descriptor, ">sign-in<", ">springSecurityFilterChain<");
        }
        Build.edit(deploy(tomcat, "unknown", "").resolve("WEB-INF/web.xml"), "BASIC", "NONE");
        deploy(tomcat, "container", "");
        tomcat.start();

        countsEachUser(tomcat, "/spring");
        countsEachUser(tomcat, "/servlet");
        assertThat(Client.of(tomcat).statuses(3, "/narrow/probe/user?do=filter"))
                .containsExactly(200, 200, 429);
        assertThat(Stream.generate(() ->
                                Client.of(tomcat).basic("ann", Probe.PASSWORD).get("/container/secure/user"))
                        .limit(3))
                .extracting(Answer::status)
                .containsExactly(200, 200, 429);
        assertThat(tomcat.log())
                .containsPattern("WARNING.*no sign-in in the application /unknown.*afterFilters")
                .contains("/spring after BASIC authentication and the filter springSecurityFilterChain");
    }

    @Test
    void aRuleOnAttributesNeedsItsFilterNamed() throws Exception {
        Tomcat tomcat = tomcat("11", "rules: {plans: {by: 'attribute:plan', limit: 1/h}}")
                .add("Engine", "<Valve className='dev.weir.tomcat.WeirValve'/>");
        tomcat.launch();
        assertThat(tomcat.isRunning()).isFalse();
        assertThat(tomcat.log()).containsPattern("\\[plans] read request attributes.*afterFilters");
    }

    @Test
    void anApplicationCanHaveTheFilterUnderTheValve() throws Exception {
        Tomcat tomcat = tomcat("11", RULES).add("Engine", REMOTE_IP).add("Engine", Tomcat.VALVE);
        tomcat.probe().addFilter(deploy(tomcat, "both", ""), "rules: {own: {match: /probe/own, limit: 1/h}}");
        tomcat.start();
        countsEachAddress(tomcat, "/both");
        assertThat(Client.of(tomcat).statuses(2, "/both/probe/own")).containsExactly(200, 429);
    }

    @Test
    void anApplicationKeepsItsOwnCopyOfWeirAndItsStore() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            Tomcat tomcat = tomcat("11", RULES).add("Engine", Tomcat.VALVE);
            Path application = deploy(tomcat, "thin", "");
            // A slow first decision would fall back, and leave the store's permit for the second.
            String rules = "store: {redis: '" + redis.url() + "', timeout: 1min}\nrules: {own: {limit: 1/h}}";
            tomcat.probe().addFilter(application, rules);
            Path lib = application.resolve("WEB-INF/lib");
            Files.delete(lib.resolve("weir-filter.jar"));
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                Path jar = Path.of(entry);
                if (jar.getFileName().toString().matches(THIN_JARS)) {
                    Files.copy(jar, lib.resolve(jar.getFileName()));
                }
            }
            tomcat.start();
            assertThat(Client.of(tomcat).statuses(2, "/thin/probe/any")).containsExactly(200, 429);
            // While its store is still there, so that nothing waits out the timeout.
            tomcat.stop();
        }
    }
}
