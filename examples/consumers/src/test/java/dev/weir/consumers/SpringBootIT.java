package dev.weir.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpringBootIT {
    private static final String PASSWORD = "right";
    private static final Pattern TOKEN = Pattern.compile("name=\"_csrf\"[^>]* value=\"([^\"]+)\"");

    private static Program portal;
    private static URI site;

    @BeforeAll
    static void start() throws Exception {
        portal = new Program(
                "spring-boot", "-jar", "target/portal.jar", "--server.port=0", "--portal.password=" + PASSWORD);
        site = portal.address("Tomcat started on port (\\d+) ");
    }

    @AfterAll
    static void stop() {
        portal.close();
    }

    @ParameterizedTest
    @CsvSource({"free, 2", "trial, 2", "pro, 5"})
    void eachUserHasTheLimitOfTheirRole(String user, int limit) throws Exception {
        Browser browser = new Browser(site);
        logIn(browser, user, PASSWORD);
        for (int i = 0; i < limit; i++) {
            HttpResponse<String> reports = browser.get("/reports");
            assertThat(reports.body()).isEqualTo("The reports of " + user);
            assertThat(reports.headers().allValues("X-RateLimit-Limit")).containsExactly(Integer.toString(limit));
        }
        assertThat(browser.get("/reports").statusCode()).isEqualTo(429);
        assertThat(portal.output()).doesNotContain("in front of the filter");
    }

    @Test
    void stopsGuessingAfterFiveFailures() throws Exception {
        Browser browser = new Browser(site);
        for (int i = 0; i < 5; i++) {
            assertThat(destination(logIn(browser, "admin", "wrong"))).endsWith("/login?error");
        }
        assertThat(logIn(browser, "admin", "wrong").statusCode()).isEqualTo(429);
    }

    @Test
    void doesNotCountSuccessfulLogins() throws Exception {
        for (int i = 0; i < 7; i++) {
            assertThat(destination(logIn(new Browser(site), "pro", PASSWORD))).endsWith("/home");
        }
    }

    private static HttpResponse<String> logIn(Browser browser, String user, String password) throws Exception {
        Matcher token = TOKEN.matcher(browser.get("/login").body());
        assertThat(token.find()).isTrue();
        return browser.post("/login", "username=" + user + "&password=" + password + "&_csrf=" + token.group(1));
    }

    private static String destination(HttpResponse<String> response) {
        return response.headers().firstValue("Location").orElse("status " + response.statusCode());
    }
}
