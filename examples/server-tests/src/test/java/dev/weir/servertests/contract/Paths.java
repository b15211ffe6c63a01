package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which requests a rule matches, however they are spelled. */
public interface Paths extends Group {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/%6cogin", "//login", "/login;a=b", "/login/", "/./login", "/a/../login", "/a;x/../login",
                        "/a/..;x/login",
                "/a/%2e%2e/login", "/;x/login", "/login?", "/login?%", "/login#x", "/login%00", "/login%", "/%2flogin",
                "/a\\..\\login", "/%c0%aflogin", "/%u006cogin", "/../login", "/form/../login", "http://localhost/login",
                        "*"
            })
    @Rules("login: {match: /login, limit: 1/h}")
    default void noSpellingReachesAServletPastItsLimit(String target) throws Exception {
        Client client = client();
        assertThat(client.statuses(2, "/login")).containsExactly(200, 429);
        assertThat(client.raw("GET " + target + " HTTP/1.1").status()).isIn(400, 404, 429);
    }

    @Test
    default void spellingsShareOneCounter() {
        Client client = client();
        assertThat(client.get("/probe/%74wo").body()).isEqualTo(TWO);
        assertThat(client.get(TWO + ";a=b").body()).isEqualTo(TWO);
        assertThat(client.get(TWO).status()).isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Cookie: =;;\"; id", "Cookie: id=\"\u00ff\\", "Cookie: $Version=1; $Path", "Accept: \u00ff,;q=",
                        "Origin: null\u00ff",
                "X-Key: ", "Forwarded: for=\"", "Authorization: Basic !", "Authorization: Basic",
                        "Cookie: JSESSIONID=../x"
            })
    @Rules(
            "hostile: {match: /probe/hostile, by: 'query:id + cookie:id | header:X-Key | cookie:id + user | session', limit: 1/h}")
    default void hostileHeadersAreCountedAndBreakNothing(String header) throws Exception {
        Client client = client();
        String request = "GET /probe/hostile?id=%zz&%&=&id=%ff HTTP/1.1";
        assertThat(List.of(
                        client.raw(request, header).status(),
                        client.raw(request, header).status()))
                .isIn(List.of(200, 429), List.of(400, 400));
    }

    @Test
    @Rules("methods: {match: GET /probe/methods, limit: 2/h}")
    default void getCoversHeadButNotPost() {
        Client client = client();
        assertThat(Stream.of("GET", "HEAD", "POST", "HEAD", "GET")
                        .map(method -> client.send(method, "/probe/methods").status()))
                .containsExactly(200, 200, 200, 429, 429);
    }

    @Test
    @Rules("hosts: {match: shop.example/probe/hosts, limit: 1/h}")
    default void aHostMatchesInAnySpelling() throws Exception {
        Client client = client();
        List<Integer> statuses = new ArrayList<>();
        for (String host : List.of("shop.example", "SHOP.example:81", "shop.example.", "other.example")) {
            statuses.add(
                    client.with("Host", host).raw("GET /probe/hosts HTTP/1.1").status());
        }
        assertThat(statuses).containsExactly(200, 429, 429, 200);
    }

    @Test
    @Rules("excepted: {match: /probe/excepted/**, except: /probe/excepted/health, limit: 1/h}")
    default void anExceptionCoversOnlyItsOwnPath() throws Exception {
        Client client = client();
        assertThat(client.statuses(2, "/probe/excepted/a")).containsExactly(200, 429);
        assertThat(client.statuses(2, "/probe/excepted/health")).containsOnly(200);
        assertThat(client.raw("GET /probe/excepted/health/../a HTTP/1.1").status())
                .isEqualTo(429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/;a=b", "/.", "/static/..", "/?a"})
    @Rules("home: {match: GET /, limit: 1/h}")
    default void aDirectorysRuleCountsItsWelcomeFile(String target) throws Exception {
        Client client = client();
        assertThat(client.get("/").body()).contains("Welcome");
        assertThat(client.raw("GET " + target + " HTTP/1.1").status()).isEqualTo(429);
    }
}
