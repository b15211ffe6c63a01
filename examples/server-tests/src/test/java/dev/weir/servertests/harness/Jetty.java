package dev.weir.servertests.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Jetty base beside one of the unpacked distributions, run by its {@code start.jar}. */
public final class Jetty extends Server {
    public static final int WORKERS = 40;

    private static final String REALM_XML = """
            <?xml version="1.0"?>
            <!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">
            <Configure id="Server" class="org.eclipse.jetty.server.Server">
              <Call class="org.eclipse.jetty.util.resource.ResourceFactory" name="root">
                <Call id="users" name="newResource"><Arg>etc/realm.properties</Arg></Call>
              </Call>
              <Call name="addBean">
                <Arg>
                  <New class="org.eclipse.jetty.security.HashLoginService">
                    <Set name="name">probe</Set>
                    <Set name="config"><Ref refid="users"/></Set>
                  </New>
                </Arg>
              </Call>
            </Configure>
            """;

    /** Unless the application declares it, Jetty puts this filter first, and no other sees a WebSocket handshake. */
    private static final String UPGRADE_FILTER = """
            <filter>
              <filter-name>org.eclipse.jetty.%1$s.websocket.servlet.WebSocketUpgradeFilter</filter-name>
              <filter-class>org.eclipse.jetty.%1$s.websocket.servlet.WebSocketUpgradeFilter</filter-class>
              <async-supported>true</async-supported>
            </filter>
            <filter-mapping>
              <filter-name>org.eclipse.jetty.%1$s.websocket.servlet.WebSocketUpgradeFilter</filter-name>
              <url-pattern>/*</url-pattern>
            </filter-mapping>
            </web-app>
            """;

    private final Path home;
    private final String environment;
    private final List<String> arguments = new ArrayList<>();

    /**
     * @param version 12.0 or 12.1
     * @param environment that of the probe, such as ee10
     */
    public Jetty(String version, String environment) throws IOException {
        super("jetty-" + version + "-" + environment);
        this.environment = environment;
        home = Build.home("jetty-" + version);
        Path etc = Files.createDirectory(base().resolve("etc"));
        Files.createDirectory(base().resolve("work"));
        Files.createDirectory(base().resolve("resources"));
        Files.createDirectory(base().resolve("environments"));
        Files.writeString(etc.resolve("realm.xml"), REALM_XML);
        Files.writeString(
                etc.resolve("realm.properties"),
                Probe.USERS.entrySet().stream()
                        .map(user -> user.getKey() + ": " + Probe.PASSWORD + "," + user.getValue())
                        .collect(joining("\n")));
        with(
                "--modules=http,http2c,requestlog,gzip",
                "jetty.http.host=" + HOST,
                "jetty.http.port=" + port(),
                "jetty.threadPool.maxThreads=" + WORKERS,
                "etc/realm.xml");
        withEnvironment(environment);
    }

    public static Probe probeFor(String environment) {
        return environment.equals("ee8") ? Probe.JAVAX : Probe.JAKARTA;
    }

    /** Adds to the command line of {@code start.jar}. */
    public Jetty with(String... more) {
        arguments.addAll(List.of(more));
        return this;
    }

    public Jetty withEnvironment(String name) {
        return with("--modules=%1$s-deploy,%1$s-annotations,%1$s-websocket-%2$s"
                .formatted(name, name.equals("ee8") ? "javax" : "jakarta"));
    }

    public Jetty withFilter(String rules) throws IOException {
        probeFor(environment).deployWithFilter(webapps(), rules);
        Build.edit(webapps().resolve("ROOT/WEB-INF/web.xml"), "</web-app>", UPGRADE_FILTER.formatted(environment));
        return this;
    }

    /** Deploys the probe, and installs the module. */
    public Jetty withModule(String rules) throws IOException {
        probeFor(environment).deploy(webapps());
        probeFor(environment).unpackWithForm(webapps().resolve("members"));
        return withModule("etc/weir.yaml", rules);
    }

    /** Installs only the module. */
    public Jetty withModule(String file, String rules) throws IOException {
        // The rules come first, so that a zip that would overwrite them fails.
        Files.writeString(base().resolve(file), rules);
        Build.unzip("jetty-module/target/weir-jetty.zip", base());
        return with("--modules=weir");
    }

    @Override
    protected ProcessBuilder launcher() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(List.of("-jar", home.resolve("start.jar").toString()));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    @Override
    protected String startedMessage() {
        return "Started oejs.Server@";
    }
}
