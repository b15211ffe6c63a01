package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.key.Key;
import dev.weir.key.KeyText;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
    private static final String RULES = """
            secret: pepper
            trusted-proxies: 10.0.0.0/8
            allow: 192.0.2.10
            deny: 198.51.100.0/24
            rules:
              api:
                match: /api/**
                except: /api/health
                by: header:X-Key | user
                tiers: [{when: "role:gold", limit: 600/min}, {limit: 20/min}]
              contact: {match: POST /contact, by: "field:user.email", limit: 3/day, honeypot: website}
              search: {match: GET /search, params: {n: {max: 100}}, cache: {ttl: 1min, for: everyone}}
            """;

    @TempDir
    Path folder;

    private Run explain(String... args) {
        return Run.on(folder, RULES, "", "explain", args);
    }

    private static String digest(String label, String value) {
        return new KeyText("pepper").of(new Key(new Key.Kind(label, true), value));
    }

    @Test
    void showsTheTierAndKeyOfTheNormalisedPath() {
        Run run = explain("get", "shop.example.com//%61pi/é;x#top", "-u", "bob", "-r", "gold");
        assertThat(run.code()).isZero();
        assertThat(run.prose())
                .contains("GET /api/é on shop.example.com", "key user=bob", "tier role:gold", "limit 600/min")
                .contains("X-RateLimit-Remaining: 599");
    }

    @Test
    void showsSecretsAsTheLogsDo() {
        Run run = explain("GET", "/api/a?token=hunter2", "-H", "x-key: hunter2", "--json");
        assertThat(run.at("rules.0.key")).isEqualTo(digest("header:x-key", "hunter2"));
        assertThat(run.out()).doesNotContain("hunter2");
    }

    @Test
    void readsFormsAndJson() {
        String key = digest("field:user.email", "a+b@example.com");
        assertThat(explain("POST", "/contact", "-F", "user.email=A+b@example.com", "--json")
                        .at("rules.0.key"))
                .isEqualTo(key);
        assertThat(explain("POST", "/contact", "-d", "{\"user\":{\"email\":\"a+b@example.com\"}}", "--json")
                        .at("rules.0.key"))
                .isEqualTo(key);
        assertThat(explain("POST", "/contact").prose()).contains("key ip=203.0.113.1", "its address stands in");
    }

    @Test
    void givesTheGatesAnswer() {
        assertThat(explain("GET", "/search?n=100").code()).isZero();
        Run run = explain("GET", "/search?n=101");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.prose()).contains("Refused with 400", "by 'search'");
        assertThat(explain("POST", "/contact", "-F", "website=x", "--json").at("answer.status"))
                .isEqualTo(400);
        assertThat(explain("POST", "/contact?user.email=a", "-F", "user.email=b")
                        .prose())
                .contains("more than once");
        assertThat(explain("GET", "/", "-a", "198.51.100.1", "--json").at("answer.status"))
                .isEqualTo(403);
    }

    @Test
    void saysWhyARuleOrAHeaderIsPassedOver() {
        assertThat(explain("GET", "/api/health").prose()).contains("No rule applies", "api: 'except' has /api/health");
        assertThat(explain("GET", "/contact").prose()).contains("only for POST /contact");
        assertThat(explain("GET", "/api", "-a", "192.0.2.10").prose()).contains("No rule applies", "api: 'allow' has");
        assertThat(explain("GET", "/", "-H", "X-Forwarded-For: 192.0.2.10").prose())
                .contains("X-Forwarded-For is ignored");
        assertThat(explain("GET", "/", "-a", "10.0.0.1", "-H", "X-Forwarded-For: 192.0.2.7", "--json")
                        .at("client"))
                .isEqualTo("192.0.2.7");
        assertThat(explain("GET", "/shop/search", "--base", "shop/", "--json").each("rules", "name"))
                .containsExactly("search");
    }

    @Test
    void namesWhatIsWrongWithTheRequest() {
        assertThat(explain("GET", "/a/%2f").err()).contains("encoded slash");
        assertThat(explain("/a", "GET").err()).contains("METHOD");
        assertThat(explain("GET", "/", "-a", "example.com").code()).isEqualTo(2);
        assertThat(explain("GET", "/", "-H", "nothing").code()).isEqualTo(2);
    }
}
