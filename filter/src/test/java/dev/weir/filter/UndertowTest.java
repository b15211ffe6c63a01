package dev.weir.filter;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which Undertow, as in WildFly, differs from Tomcat and Jetty. */
class UndertowTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    private static Embedded site;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        site = new Embedded("Undertow", """
                trusted-proxies: none
                rules:
                  shared: {match: /shared/*, cache: {ttl: 1h, for: everyone}}
                  own: {match: /own, cache: {ttl: 1h, for: "header:X-Owner"}}
                  form: {match: /form, by: "field:id", limit: 1000/h}
                  login:
                    match: POST /login
                    login: {account: "field:id", per-account: 1/h}
                    success: 204
                    failure: 401""", folder);
    }

    @AfterAll
    static void stop() throws Exception {
        site.stop();
    }

    @ParameterizedTest
    @CsvSource({"nobody, true", "application, false", "session, false", "filter, false"})
    void sharesAPageOnlyIfItsCookieIsSetBy(String who, boolean shared) {
        site.serve((request, response) -> {
            switch (who) {
                case "application" -> response.addCookie(new Cookie("visitor", "a"));
                case "session" -> request.getSession();
                default -> {}
            }
            response.getWriter().print(UUID.randomUUID());
        });
        site.earlier = (request, response, chain) -> {
            if (who.equals("filter")) {
                ((HttpServletResponse) response).addCookie(new Cookie("visitor", "a"));
            }
            chain.doFilter(request, response);
        };

        String first = site.get("/weir/shared/" + who).body();

        assertThat(site.get("/weir/shared/" + who).body().equals(first)).isEqualTo(shared);
    }

    @Test
    void marksAResponsePrivateThoughAnIncludeCommitsIt() {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.getRequestDispatcher("/piece").include(request, response);
            } else {
                response.getWriter().print("x".repeat(50_000));
            }
        });

        HttpResponse<String> miss = site.send(site.request("/weir/own").header("X-Owner", "a"));

        assertThat(miss.headers().firstValue("Cache-Control").orElseThrow()).contains("private");
    }

    @ParameterizedTest
    @CsvSource({"POST, id=1&=x", "PUT, id=1&a=2", "PATCH, id=1&a=2", "DELETE, id=1&a=2"})
    void givesTheSameParameters(String method, String form) {
        site.serve((request, response) -> response.getWriter()
                .print(Collections.list(request.getParameterNames()).stream()
                        .sorted()
                        .map(name -> name + "=" + request.getParameter(name))
                        .toList()));

        assertThat(send(method, "/weir/form", form).body())
                .isEqualTo(send(method, "/bare/form", form).body())
                .contains("id=1");
    }

    @ParameterizedTest
    @CsvSource({"true, 401", "false, 429"})
    void takesOnlyANewSessionAsProofOfALogin(boolean renewed, int secondFailure) {
        site.serve((request, response) -> {
            boolean right = request.getParameter("right") != null;
            if (right && renewed) {
                request.getSession();
            }
            response.setStatus(right ? 204 : 401);
        });
        String account = "id=" + renewed;

        assertThat(send("POST", "/weir/login", account + "&right=1").statusCode())
                .isEqualTo(204);
        send("POST", "/weir/login", account);

        assertThat(send("POST", "/weir/login", account).statusCode()).isEqualTo(secondFailure);
    }

    private static HttpResponse<String> send(String method, String path, String form) {
        return site.send(site.request(path)
                .header("Content-Type", FORM)
                .header("Cookie", "JSESSIONID=old")
                .method(method, BodyPublishers.ofString(form)));
    }
}
