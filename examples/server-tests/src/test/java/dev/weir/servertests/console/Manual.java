package dev.weir.servertests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Does what the docs say, with their own text. */
final class Manual {
    static final Path ROOT = Path.of(System.getProperty("project.root"));
    static final Path WAR = ROOT.resolve("console/web/target/weir.war");

    private Manual() {}

    /** The first block of code in a page that holds {@code text}. */
    static String block(String page, String text) throws IOException {
        return Pattern.compile("(?s)```\\w+\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .findFirst()
                .orElseThrow();
    }

    /** Pastes the steps for this server into a shell. */
    static Operator install(Server server) throws Exception {
        String variable = server instanceof Tomcat ? "CATALINA_BASE" : "JETTY_BASE";
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", block("console.md", variable))
                .directory(WAR.getParent().toFile())
                .redirectErrorStream(true);
        shell.environment().put(variable, server.base().toString());
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return new Operator(server, output.strip().replaceFirst(".* ", ""));
    }

    /** A Tomcat with the distribution's own server.xml and users, but for its ports. */
    static Tomcat stockTomcat(String version) throws IOException {
        Tomcat tomcat = new Tomcat(version);
        for (String file : new String[] {"conf/server.xml", "conf/tomcat-users.xml"}) {
            Files.copy(
                    Build.home("tomcat-" + version).resolve(file),
                    tomcat.base().resolve(file),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        Path xml = tomcat.base().resolve("conf/server.xml");
        Build.edit(xml, "port=\"8005\"", "port='-1'");
        Build.edit(xml, "port=\"8080\"", "address='" + Server.HOST + "' port='" + tomcat.port() + "'");
        Build.edit(xml, "</Host>", "<!-- Host --></Host>");
        return tomcat;
    }

    static void setProperty(Tomcat tomcat, String name, Object value) throws IOException {
        Files.writeString(
                tomcat.base().resolve("conf/catalina.properties"),
                "\n" + name + "=" + value + "\n",
                StandardOpenOption.APPEND);
    }

    /** Finds a program. Without it the test is skipped, or fails if {@code weir.requireServers} is true. */
    static Path program(String name) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> {
                    String message = name + " is not installed; ./test.sh installs it";
                    assertThat(Boolean.getBoolean("weir.requireServers"))
                            .as(message)
                            .isFalse();
                    return Assumptions.abort(message);
                });
    }
}
