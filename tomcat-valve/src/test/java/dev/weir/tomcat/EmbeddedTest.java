package dev.weir.tomcat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.ReloadsUnderLoad;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.catalina.Context;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The valve in a Tomcat that is set up in code. The application is empty, so an admitted request gets 404. */
class EmbeddedTest {
    private final Tomcat tomcat = new Tomcat();
    private final WeirValve valve = new WeirValve();
    private Context application;

    @TempDir
    Path folder;

    @BeforeEach
    void configure() {
        tomcat.setBaseDir(folder.toString());
        tomcat.setSilent(true);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        application = tomcat.addContext("", null);
        Tomcat.addServlet(application, "files", new DefaultServlet()).addMapping("/");
    }

    @AfterEach
    void stop() throws Exception {
        tomcat.stop();
        tomcat.destroy();
        // Or the next Tomcat would make this one's folder again.
        System.clearProperty("catalina.home");
    }

    @Test
    void aHundredReloadsUnderLoadLoseNothing() throws Exception {
        ReloadsUnderLoad reloads = new ReloadsUnderLoad(folder);
        add(reloads.file());
        tomcat.start();
        reloads.run(valve.weir(), tomcat.getConnector().getLocalPort());
    }

    @Test
    void addedToARunningApplicationItHasABackstopAndTakesNoRuleByUser() throws Exception {
        tomcat.start();
        assertThat(status()).isEqualTo(404);
        // As the end of that request does, a moment after the client has its answer.
        assertThat(application.getAccessLog()).isNull();

        Path file = Files.writeString(folder.resolve("weir.yaml"), "rules: {site: {limit: 1/h}}");
        add(file);
        assertThat(application.getAccessLog()).isNotNull();
        assertThat(status()).isEqualTo(404);

        Files.writeString(file, "rules: {members: {by: user, limit: 9/h}}");
        assertThatThrownBy(valve.weir()::reload).hasMessageContainingAll("[members]", "before the applications start");
        assertThat(status()).isEqualTo(429);
    }

    private void add(Path rules) {
        valve.setConfig(rules.toString());
        tomcat.getEngine().getPipeline().addValve(valve);
    }

    private int status() throws IOException {
        URI uri = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/nothing");
        return ((HttpURLConnection) uri.toURL().openConnection()).getResponseCode();
    }
}
