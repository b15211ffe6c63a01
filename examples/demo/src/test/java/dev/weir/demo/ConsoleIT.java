package dev.weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.Test;

class ConsoleIT {
    private final HttpClient client = HttpClient.newHttpClient();

    @Test
    void showsTheShopsRefusalsToWhoeverHasThePassword() throws Exception {
        Server server = Demo.start(
                0,
                Demo.shop(Path.of(System.getProperty("shop.war"))),
                Demo.console(Path.of(System.getProperty("console.war")), "right"));
        try {
            for (int i = 0; i < 30; i++) {
                get(server, "/api/products/1", "");
            }

            assertThat(get(server, "/weir/api/status", "wrong").statusCode()).isEqualTo(401);
            assertThat(get(server, "/weir/api/status", "right").body())
                    .contains("\"offenders\":[{\"rule\":\"api\",\"key\":\"ip=127.0.0.1\"");
        } finally {
            server.stop();
        }
    }

    private HttpResponse<String> get(Server server, String path, String password) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.getURI().resolve(path));
        if (!password.isEmpty()) {
            byte[] credentials = (Demo.USER + ":" + password).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
