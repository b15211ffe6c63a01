package dev.weir.cache;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.key.Key;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One person's response never reaches another. */
class PrivacyTest extends OneNode {

    /** Neither stores a response nor is given one. */
    private void assertBypasses(Ask ask, String url, String detail) {
        assertThat(node.serve(ask, ok("secret")).cacheStatus()).isEqualTo("Weir; fwd=bypass; detail=" + detail);
        assertThat(node.serve(get(url), ok("public")).body()).isEqualTo("public");
        assertThat(node.serve(ask, ok("secret")).body()).isEqualTo("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Authorization: Bearer x       | "header authorization"
            Proxy-Authorization: Basic x  | "header proxy-authorization"
            X-Api-Key: k                  | "header x-api-key"
            X-Forwarded-User: ann         | "header x-forwarded-user"
            X-Forwarded-Client-Cert: c    | "header x-forwarded-client-cert"
            Sec-Username: ann             | "header sec-username"
            X-Original-URL: /admin        | "header x-original-url"
            X-"Odd: 1                     | "header x-%22odd"
            If-Match: "a"                 | "header if-match"
            Cookie: JSESSIONID=1          | cookie
            Cookie: nameless              | cookie
            """)
    void anUnusualHeaderBypasses(String line, String detail) {
        assertBypasses(get("/a", line), "/a", detail);
    }

    @Test
    void aPrincipalBypasses() {
        assertBypasses(get("/a").by("ann"), "/a", "principal");
    }

    @Test
    void aClientCertificateBypasses() {
        Ask ask = get("/a");
        ask.with("certificate", "ann");
        assertBypasses(ask, "/a", "client-certificate");
    }

    @Test
    void aBodyBypasses() {
        Ask ask = get("/a");
        ask.withBody("x");
        assertBypasses(ask, "/a", "body");
    }

    @Test
    void credentialsInTheUrlBypass() {
        assertBypasses(get("/a;JSessionId=1"), "/a", "\"parameter jsessionid\"");
        assertBypasses(get("/b?x=1&access%5Ftoken=t"), "/b?x=1", "\"parameter access_token\"");
    }

    @Test
    void aFormatThatAcceptChoseGoesToNobodyElse() {
        node.serve(get("/a", "Accept: application/xml"), Reply.ok("<old/>"));

        assertThat(again("/a", "Accept: application/json").body()).isEqualTo("new");
        assertThat(again("/a", "Accept: application/xml").body()).isEqualTo("<old/>");
    }

    @Test
    void browsersAndProxiesAreOrdinary() {
        node.serve(get("/a", "Accept: text/html"), Reply.ok("old"));
        Reply reply = again(
                "/a",
                "User-Agent: Mozilla/5.0",
                "Accept: text/html",
                "Accept-Language: de",
                "Sec-CH-UA-Mobile: ?0",
                "Sec-Fetch-Site: none",
                "Upgrade-Insecure-Requests: 1",
                "Priority: u=0, i",
                "Referer: http://shop.test/",
                "Upgrade: h2c",
                "HTTP2-Settings: AA",
                "X-Forwarded-For: 192.0.2.1",
                "Forwarded: for=\"[2001:db8::1]:80\"",
                "Traceparent: 00-1-2-01");
        assertThat(reply.isHit()).isTrue();
    }

    @Test
    void cookiesAndHeadersCanBeListedAsIgnorable() {
        node.policy = Origin.policy("{ttl: 1min, for: everyone, ignore-cookies: [_ga*, ok], ignore-headers: X-Trace}");
        fill("/a");
        assertThat(again("/a", "Cookie: _ga=1; _ga_X=2; ok=a,b", "x-trace: 1").isHit())
                .isTrue();
        for (String hidden : List.of("_ga=1; sid=2", "_ga=1, sid=2", "_ga=1 sid=2", "OK=1", "x_ga=1", "sid=_ga")) {
            assertThat(again("/a", "Cookie: " + hidden).cacheStatus()).endsWith("detail=cookie");
        }
        assertThat(again("/a", "Cookie: _ga=1", "Cookie: sid=2").cacheStatus()).endsWith("detail=cookie");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://shop.test/a?x=1",
                "http://other.test/a?x=1",
                "http://shop.test:8080/a?x=1",
                "/A?x=1",
                "/a/?x=1",
                "/a;sid=7?x=1",
                "/a?x=2",
                "/a?X=1",
                "/a?x=1&token=t",
                "/a%3Fx=1",
                "/a"
            })
    void everyPartOfTheUrlIsInTheKey(String other) {
        fill("/a?x=1");
        assertThat(again(other).body()).isEqualTo("new");
        assertThat(again("/a?x=1").body()).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X-Forwarded-Host: evil.test",
                "X-Forwarded-Proto: ftp",
                "X-Forwarded-Port: 1",
                "X-Forwarded-Prefix: /evil",
                "Forwarded: for=192.0.2.1;host=evil.test",
                "Forwarded: for=\"x;host=evil.test\"",
                "Host: shop.test:1",
                "Origin: https://evil.test",
                "X-Requested-With: XMLHttpRequest"
            })
    void aHeaderThatChangesResponsesCannotPoisonOthers(String line) {
        node.serve(get("/a", line), ok("poison"));
        assertThat(again("/a").body()).isEqualTo("new");
        assertThat(again("/a", line).body()).isEqualTo("poison");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Set-Cookie: id=1                          | set-cookie
            Cache-Control: max-age=60, PRIVATE        | private
            Cache-Control: private="X-A, X-B"         | private
            Cache-Control: no-store                   | no-store
            Vary: Accept, *                           | vary
            """)
    void aPersonalResponseIsNeitherStoredNorSharedWithThoseWhoWait(String line, String detail) {
        Capture first = node.miss(get("/a"));
        CompletableFuture<Lookup> waiting = node.lookup(get("/a"));
        Reply own = node.finish(first, ok("ann's", line));
        assertThat(own.cacheStatus()).isEqualTo("Weir; fwd=uri-miss; detail=" + detail);
        assertThat(own.header("Vary")).doesNotContain("Cookie");
        assertThat(waiting.join()).isInstanceOf(Lookup.Miss.class);
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Set-Cookie: JSESSIONID=1", "Cache-Control: private", "Cache-Control: no-store"})
    void soIsOneThatIsMarkedLateOrInFrontOfWeir(String line) {
        Capture first = node.miss(get("/late"));
        CompletableFuture<Lookup> waiting = node.lookup(get("/late"));
        node.finish(first, ok("ann's"), line);
        assertThat(waiting.join()).isInstanceOf(Lookup.Miss.class);
        node.front = Reply.parse(line);
        fill("/front");
        node.front = List.of();
        assertThat(again("/late").body()).isEqualTo("new");
        assertThat(again("/front").body()).isEqualTo("new");
    }

    @Test
    void headersSetInFrontAndQuotasStayWithTheirRequest() {
        node.front = Reply.parse("X-RateLimit-Remaining: 9", "X-Caller: ann", "Link: </ann>");
        fill("/a", "Link: </style>", "X-A: 1", "X-A: 2", "RateLimit: r=9", "Connection: X-Hop", "X-Hop: 1", "Date: x");
        node.front = Reply.parse("X-RateLimit-Remaining: 3", "Link: </bob>", "X-A: front");
        Reply hit = again("/a");
        assertThat(hit.header("X-RateLimit-Remaining")).isEqualTo("3");
        assertThat(hit.header("Link")).isEqualTo("</bob>, </style>");
        assertThat(hit.header("X-A")).isEqualTo("1, 2");
        assertThat(List.of("X-Caller", "RateLimit", "Connection", "X-Hop", "Date"))
                .allMatch(name -> hit.header(name).isEmpty());
    }

    @Test
    void eachOwnerHasACopyOfTheirOwn() {
        node.policy = Origin.policy(Origin.PER_USER);
        List<String> users = List.of("ann", "Ann", "ann ", "a?", "a\ud800", "a\n", "a\\000a");
        users.forEach(user -> node.serve(get("/a", "Cookie: s=1").by(user), ok("" + users.indexOf(user))));
        for (String user : users) {
            assertThat(again(get("/a", "Authorization: x").by(user)).body()).isEqualTo("" + users.indexOf(user));
        }
        Ask sameTextOtherKind = get("/a");
        sameTextOtherKind.owner = new Key(Key.Kind.SESSION, "ann");
        assertThat(again(sameTextOtherKind).body()).isEqualTo("new");
        assertThat(again("/a").cacheStatus()).isEqualTo("Weir; fwd=bypass; detail=no-identity");
        node.policy = Origin.policy(Origin.EVERYONE);
        assertThat(again("/a").isHit()).isFalse();
    }

    @Test
    void anOwnersResponseIsSentAsPrivate() {
        node.policy = Origin.policy(Origin.PER_USER);
        for (int i = 0; i < 2; i++) {
            assertThat(again(get("/a").by("ann")).header("Cache-Control")).isEqualTo("private, no-cache");
            assertThat(node.serve(get("/b").by("ann"), ok("", "Cache-Control: public, s-maxage=9, max-age=5"))
                            .header("Cache-Control"))
                    .isEqualTo("private, max-age=5");
        }
        assertThat(node.runs).hasValue(2);
        assertThat(node.serve(get("/c").by("ann"), Reply.of(403, "")).header("Cache-Control"))
                .startsWith("private");
        assertThat(again(get("/d", "Cache-Control: no-store").by("ann")).header("Cache-Control"))
                .startsWith("private");
    }

    @Test
    void theContainersPrivateAllowsAnOwnersCopyButTheApplicationsDoesNot() {
        node.policy = Origin.policy(Origin.PER_USER);
        node.serve(get("/a").by("ann"), ok("old", "Cache-Control: private"));
        assertThat(again(get("/a").by("ann")).body()).isEqualTo("new");
        node.front = Reply.parse("Cache-Control: private");
        node.serve(get("/b").by("ann"), ok("old"));
        assertThat(again(get("/b").by("ann")).body()).isEqualTo("old");
    }

    @Test
    void aWaitingRequestGetsOnlyItsOwnVariant() {
        Capture german = node.miss(get("/a", "Accept-Language: de"));
        CompletableFuture<Lookup> same = node.lookup(get("/a", "Accept-Language: de"));
        CompletableFuture<Lookup> french = node.lookup(get("/a", "Accept-Language: fr"));
        node.finish(german, ok("Hallo", "Vary: accept-LANGUAGE"));
        assertThat(node.serve(same.join(), ok("?")).body()).isEqualTo("Hallo");
        Reply other = node.serve(french.join(), ok("Salut", "Vary: Accept-Language"));
        assertThat(other.cacheStatus()).isEqualTo("Weir; fwd=vary-miss");
        assertThat(again("/a", "Accept-Language: de").body()).isEqualTo("Hallo");
        assertThat(again("/a", "Accept-Language: fr").body()).isEqualTo("Salut");
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @Test
    void varyCountsWhenLateImpliedOrSetByTheRule() {
        node.finish(node.miss(get("/late", "User-Agent: a")), ok("old"), "Vary: User-Agent");
        assertThat(again("/late", "User-Agent: b").body()).isEqualTo("new");
        node.serve(get("/language", "Accept-Language: de"), ok("old", "Content-Language: de"));
        assertThat(again("/language", "Accept-Language: fr").body()).isEqualTo("new");
        node.policy = Origin.policy("{ttl: 1min, for: everyone, vary: X-Tenant}");
        assertThat(node.serve(get("/a", "X-Tenant: a"), ok("old")).header("Vary"))
                .contains("x-tenant");
        assertThat(again("/a", "X-Tenant: b").body()).isEqualTo("new");
        assertThat(again("/a", "X-Tenant: a").body()).isEqualTo("old");
    }

    @Test
    void aRequestThatIsForwardedKeepsItsOwnUrl() {
        Ask ask = get("/a");
        Capture capture = node.miss(ask);
        ask.with("path", "/WEB-INF/view.jsp");
        node.finish(capture, ok("old"));
        assertThat(again("/a").body()).isEqualTo("old");
    }
}
