package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.gate.Verdict.Refusal;
import dev.weir.request.Header;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private static final String ONE = "rules: {r: {limit: 1/min}}\n";
    private static final String APP = "https://app.example.com";

    @Test
    void headersShowTheTightestLimit() {
        Site site = new Site("rules: {wide: {limit: 100/s}, narrow: {limit: [5/s, 3/min]}}");

        assertThat(site.send(Call.get("/")).headers())
                .containsExactly(
                        new Header("X-RateLimit-Limit", "3"),
                        new Header("X-RateLimit-Remaining", "2"),
                        new Header("X-RateLimit-Reset", "60"));
    }

    @Test
    void headersCanBeTheIetfsOrNone() {
        assertThat(new Site(ONE + "headers: ietf").send(Call.get("/")).headers())
                .containsExactly(
                        new Header("RateLimit-Policy", "\"default\";q=1;w=60"),
                        new Header("RateLimit", "\"default\";r=0;t=60"));
        assertThat(refusal(ONE + "headers: none", Call.get("/")).headers())
                .containsExactly(new Header("Retry-After", "60"), new Header("Cache-Control", "no-store"));
    }

    @Test
    void aProgramGetsAProblemDocument() {
        Refusal refusal = refusal(ONE, Call.get("/").withHeader("Accept", "*/*"));

        assertThat(refusal.contentType()).isEqualTo("application/problem+json");
        assertThat(refusal.body()).isEqualTo("""
                {"title":"Too Many Requests","status":429,"detail":"You have sent too many requests.",\
                "error":"rate_limited","retry_after":60}
                """);
    }

    @Test
    void aRulesMessageStaysTextInBothForms() {
        String rules = "rules: {r: {limit: 1/h, response: {status: 503, message: 'Say \"<b>\"'}}}";

        Refusal page = refusal(rules, Call.get("/").withHeader("Accept", "text/html,*/*;q=0.8"));

        assertThat(page.status()).isEqualTo(503);
        assertThat(page.contentType()).startsWith("text/html");
        assertThat(page.body()).contains("Say &#34;&#60;b&#62;&#34;", "in 60 minutes");
        assertThat(refusal(rules, Call.get("/")).body()).contains("\"Say \\u0022\\u003cb\\u003e\\u0022\"");
    }

    @Test
    void aRuleCanBringItsOwnBody() {
        Refusal refusal = refusal(
                "rules: {r: {limit: 1/min, response: {body: '<wait s=\"{retry_after}\"/>', content-type: text/xml}}}",
                Call.get("/"));

        assertThat(refusal.contentType()).isEqualTo("text/xml;charset=utf-8");
        assertThat(refusal.body()).isEqualTo("<wait s=\"60\"/>");
    }

    @Test
    void onlyAConfiguredOriginCanReadARefusal() {
        String rules = ONE + "cors: {origins: ['HTTPS://App.example.com:443/'], credentials: true}";

        Refusal known = refusal(rules, Call.get("/").withHeader("Origin", APP));
        Refusal other = refusal(rules, Call.get("/").withHeader("Origin", APP + ".evil.test"));

        assertThat(header(known, "Access-Control-Allow-Origin")).isEqualTo(APP);
        assertThat(header(known, "Access-Control-Allow-Credentials")).isEqualTo("true");
        assertThat(header(known, "Access-Control-Expose-Headers")).contains("Retry-After", "X-RateLimit-Reset");
        assertThat(header(other, "Access-Control-Allow-Origin")).isNull();
    }

    @Test
    void preflightsDoNotHalveTheQuota() {
        assertThat(new Site("rules: {r: {limit: 2/min}}")
                        .statuses(preflight(), Call.get("/"), preflight(), Call.get("/"), preflight(), Call.get("/")))
                .containsExactly(200, 200, 200, 200, 200, 429);
    }

    @Test
    void posingAsAPreflightEscapesNothing() {
        assertThat(new Site(ONE).passes(100, preflight())).isEqualTo(10);
        assertThat(new Site(ONE).passes(100, preflight().withHeader("Content-Length", "5")))
                .isEqualTo(1);
        assertThat(new Site(ONE).passes(100, preflight().withHeader("Authorization", "Basic eDp5")))
                .isEqualTo(1);
        assertThat(new Site("rules: {r: {match: OPTIONS, limit: 1/min}}").passes(100, preflight()))
                .isEqualTo(1);
    }

    private static Call preflight() {
        return new Call("OPTIONS /").withHeader("Origin", APP).withHeader("Access-Control-Request-Method", "PUT");
    }

    private static Refusal refusal(String rules, Call call) {
        Site site = new Site(rules);
        site.send(call);
        return (Refusal) site.send(call);
    }
}
