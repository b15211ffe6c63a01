package dev.weir.servertests.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A console that is only dropped in lets nobody in. */
class WithoutRealmIT {

    @Test
    void onTomcat() throws Exception {
        try (Server server = new Tomcat("11")) {
            Build.edit(
                    server.base().resolve("conf/server.xml"),
                    "<Realm className=\"org.apache.catalina.realm.MemoryRealm\"/>",
                    "");
            assertAllGet(server, 401);
        }
    }

    @Test
    void onJetty() throws Exception {
        try (Server server = new Jetty("12.0", "ee10")) {
            Files.writeString(
                    server.base().resolve("etc/realm.xml"),
                    Files.readString(server.base().resolve("etc/realm.xml")).replaceFirst("(?s)<Call .*</Call>", ""));
            assertAllGet(server, 503);
            assertThat(server.log()).contains("No LoginService");
        }
    }

    private static void assertAllGet(Server server, int status) throws Exception {
        Files.copy(Manual.WAR, server.webapps().resolve("weir.war"));
        server.start();
        for (String path : List.of("/weir/", "/weir/api/status", "/weir/metrics")) {
            assertThat(Client.of(server).get(path).status()).isEqualTo(status);
            assertThat(Client.of(server).basic("admin", "admin").get(path).status())
                    .isEqualTo(status);
        }
    }
}
