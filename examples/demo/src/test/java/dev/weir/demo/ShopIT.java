package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShopIT {
    private final HttpClient browser =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
    private Server server;

    @BeforeEach
    void start() throws Exception {
        server = Demo.start(0, Demo.shop(Path.of(System.getProperty("shop.war"))));
    }

    @AfterEach
    void stop() throws Exception {
        server.stop();
    }

    @Test
    void servesItsPages() throws Exception {
        assertThat(get("/").body()).contains("Teapot");
        assertThat(get("/search?q=coffee").body()).contains("Coffee beans").doesNotContain("Teapot");
        assertThat(get("/api/products/3").body()).contains("\"price\":29.00");
        assertThat(get("/reports/sales").body()).contains("Sales report");
    }

    @Test
    void refusesTheSixthSearch() throws Exception {
        List<Integer> statuses = new ArrayList<>();
        for (int i = 1; i <= 7; i++) {
            statuses.add(get("/search?q=" + i).statusCode());
        }

        assertThat(statuses).containsExactly(200, 200, 200, 200, 200, 429, 429);
    }

    @Test
    void signingInRaisesTheApiLimit() throws Exception {
        assertThat(get("/api/products").headers().firstValue("X-RateLimit-Limit"))
                .hasValue("20");
        assertThat(post("/login", "email=demo@example.com&password=wrong").body())
                .contains("Wrong e-mail");
        assertThat(post("/login", "email=demo@example.com&password=demo").statusCode())
                .isEqualTo(302);

        for (int i = 0; i < 21; i++) {
            assertThat(get("/api/products").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void refusesTheFourthMessage() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(post("/contact", "email=a@example.com&message=Hello").body())
                    .contains("Thank you");
        }

        assertThat(post("/contact", "email=a@example.com&message=Hello").statusCode())
                .isEqualTo(429);
    }

    @Test
    void refusesABotThatFillsInTheHiddenField() throws Exception {
        assertThat(post("/contact", "email=a@example.com&message=Hello&website=spam")
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void bansTheSixthWrongPasswordButNoNumberOfRightOnes() throws Exception {
        for (int i = 0; i < 8; i++) {
            assertThat(post("/login", "email=demo@example.com&password=demo").statusCode())
                    .isEqualTo(302);
        }
        for (int i = 0; i < 5; i++) {
            assertThat(post("/login", "email=demo@example.com&password=" + i).statusCode())
                    .isEqualTo(200);
        }

        assertThat(post("/login", "email=demo@example.com&password=demo").statusCode())
                .isEqualTo(429);
    }

    @Test
    void limitsResetLinksTextMessagesAndGuessedCodes() throws Exception {
        assertThat(post("/password-reset", "email=a@example.com").statusCode()).isEqualTo(200);
        assertThat(post("/password-reset", "email=A@example.com").statusCode()).isEqualTo(429);
        assertThat(post("/code/send", "phone=5550100").statusCode()).isEqualTo(200);
        assertThat(post("/code/send", "phone=5550100").statusCode()).isEqualTo(429);
        for (int i = 0; i < 5; i++) {
            assertThat(post("/code/check", "phone=5550100&code=" + i).body()).contains("wrong");
        }

        assertThat(post("/code/check", "phone=5550100&code=123456").statusCode())
                .isEqualTo(429);
    }

    @Test
    void makesTheReportOnceForEveryone() throws Exception {
        assertThat(get("/reports/sales").body()).isEqualTo(get("/reports/sales").body());
    }

    private HttpResponse<String> get(String path) throws Exception {
        return browser.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
    }

    private HttpResponse<String> post(String path, String form) throws Exception {
        HttpRequest request = request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        return browser.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(server.getURI().resolve(path));
    }
}
