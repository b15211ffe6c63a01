package dev.weir.servertests.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A {@code $CATALINA_BASE} for one of the distributions, started by {@code catalina.sh}. */
public final class Tomcat extends Server {
    public static final int WORKERS = 40;
    public static final String VALVE = "<Valve className='dev.weir.tomcat.WeirValve' afterFilters='sign-in'/>";

    private static final String SERVER_XML = """
            <Server port="-1">
              <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>
              <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
              <Service name="Catalina">
                <Connector address="%s" port="%d" maxThreads="%d" compression="on">
                  <UpgradeProtocol className="org.apache.coyote.http2.Http2Protocol"/>
                </Connector>
                <Engine name="Catalina" defaultHost="localhost">
                  <Realm className="org.apache.catalina.realm.MemoryRealm"/>
                  <!-- Engine -->
                  <Host name="localhost" appBase="webapps" autoDeploy="false">
                    <!-- Host -->
                    <Valve className="org.apache.catalina.valves.AccessLogValve" pattern="common" buffered="false"/>
                  </Host>
                </Engine>
              </Service>
            </Server>
            """;

    private final String version;
    private final Path home;

    /** Takes 8.5, 9, 10.1 or 11. */
    public Tomcat(String version) throws IOException {
        super("tomcat-" + version);
        this.version = version;
        home = Build.home("tomcat-" + version);
        Path conf = Files.createDirectory(base().resolve("conf"));
        Files.createDirectory(base().resolve("temp"));
        for (String file : List.of("catalina.properties", "logging.properties", "web.xml", "context.xml")) {
            Files.copy(home.resolve("conf").resolve(file), conf.resolve(file));
        }
        Files.writeString(conf.resolve("server.xml"), SERVER_XML.formatted(HOST, port(), WORKERS));
        Files.writeString(
                conf.resolve("tomcat-users.xml"),
                Probe.USERS.entrySet().stream()
                        .map(user -> "<user username='%s' password='%s' roles='%s'/>"
                                .formatted(user.getKey(), Probe.PASSWORD, user.getValue()))
                        .collect(joining("\n", "<tomcat-users>", "</tomcat-users>")));
    }

    /** The form of the probe that this version runs. */
    public Probe probe() {
        return List.of("8.5", "9").contains(version) ? Probe.JAVAX : Probe.JAKARTA;
    }

    /** Deploys the contract's applications, each with the filter. */
    public Tomcat withFilter(String rules) throws IOException {
        probe().deployWithFilter(webapps(), rules);
        return this;
    }

    /** Deploys the contract's applications, and installs the valve in the {@code Engine} or the {@code Host}. */
    public Tomcat withValve(String level, String rules) throws IOException {
        probe().deploy(webapps());
        probe().unpackWithForm(webapps().resolve("members"));
        return unzipValve(rules).add(level, VALVE);
    }

    public Tomcat unzipValve(String rules) throws IOException {
        Files.writeString(base().resolve("conf/weir.yaml"), rules);
        Build.unzip("tomcat-valve/target/weir-tomcat" + (probe() == Probe.JAVAX ? "9" : "") + ".zip", base());
        return this;
    }

    /** Adds an element to the {@code Engine} or the {@code Host}, after those added before. */
    public Tomcat add(String level, String element) throws IOException {
        String place = "<!-- " + level + " -->";
        Build.edit(base().resolve("conf/server.xml"), place, element + "\n" + place);
        return this;
    }

    /** Deploys the distribution's Manager, for {@link #manage}. */
    public Tomcat withManager() throws IOException {
        Build.edit(
                base().resolve("conf/tomcat-users.xml"),
                "</tomcat-users>",
                "<user username='operator' password='" + Probe.PASSWORD + "' roles='manager-script'/></tomcat-users>");
        return add("Host", "<Context path='/manager' privileged='true' docBase='" + home + "/webapps/manager'/>");
    }

    /** Runs a command such as {@code reload?path=/a}, which must succeed, and returns the lines of its report. */
    public List<String> manage(String command) {
        String report = Client.of(this)
                .basic("operator", Probe.PASSWORD)
                .get("/manager/text/" + command)
                .body();
        assertThat(report).startsWith("OK");
        return report.lines().skip(1).toList();
    }

    @Override
    protected ProcessBuilder launcher() {
        ProcessBuilder launcher =
                new ProcessBuilder(home.resolve("bin/catalina.sh").toString(), "run");
        launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
        launcher.environment().put("CATALINA_HOME", home.toString());
        launcher.environment().put("CATALINA_BASE", base().toString());
        launcher.environment().put("CATALINA_OPTS", String.join(" ", JVM_OPTIONS) + " -Duser.language=en");
        return launcher;
    }

    @Override
    protected String startedMessage() {
        return "Server startup in";
    }
}
