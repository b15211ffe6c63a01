package dev.weir.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarIT {
    private static final String SERVER = """
            <Server port="-1">
              <Service name="Catalina">
                <Connector address="127.0.0.1" port="0"/>
                <Engine name="Catalina" defaultHost="localhost">
                  <Host name="localhost" unpackWARs="false">
                    <Context path="/site" docBase="%s"/>
                  </Host>
                </Engine>
              </Service>
            </Server>
            """;

    @ParameterizedTest
    @ValueSource(strings = {"war", "war-javax"})
    void limitsAFormByItsField(String project) throws Exception {
        Path home = Path.of("target/dependency/apache-tomcat-" + System.getProperty("tomcat.for." + project))
                .toAbsolutePath();
        Path war = Program.PROJECTS.resolve(project).resolve("target/site.war");
        Files.writeString(home.resolve("conf/server.xml"), SERVER.formatted(war));
        String bootstrap = home.resolve("bin/bootstrap.jar") + File.pathSeparator + home.resolve("bin/tomcat-juli.jar");
        try (Program tomcat = new Program(
                project, "-Dcatalina.home=" + home, "-cp", bootstrap, "org.apache.catalina.startup.Bootstrap")) {
            Browser browser = new Browser(tomcat.address("Starting ProtocolHandler .*-auto-\\d+-(\\d+)\""));

            assertThat(browser.post("/site/contact", "email=a%40example.com").body())
                    .isEqualTo("We will write to a@example.com");
            assertThat(browser.post("/site/contact", "email=A%40example.com").statusCode())
                    .isEqualTo(200);
            HttpResponse<String> third = browser.post("/site/contact", "email=a%40example.com");
            assertThat(third.statusCode()).isEqualTo(429);
            assertThat(third.body()).contains("rate_limited");
            assertThat(browser.post("/site/contact", "email=b%40example.com").statusCode())
                    .isEqualTo(200);
        }
    }
}
