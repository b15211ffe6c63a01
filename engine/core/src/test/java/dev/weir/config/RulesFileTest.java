package dev.weir.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.FakeClock;
import dev.weir.Limiter;
import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            5/min;                 5;    PT1M
            5 / minute;            5;    PT1M
            5 per minute;          5;    PT1M
            5r/m;                  5;    PT1M
            5 Requests PER Minute; 5;    PT1M
            100/10s;               100;  PT10S
            100 per 10 seconds;    100;  PT10S
            2,000/DAY;             2000; P1D
            10_000/1.5h;           10000; PT90M
            1/500ms;               1;    PT0.5S
            3/month;               3;    P30D
            1/year;                1;    P365D
            """)
    void readsRatesAsPeopleWriteThem(String rate, long permits, Duration window) {
        Limiter limiter = Weir.builder()
                .clock(new FakeClock())
                .parse("limiters:\n  l:\n    limit: " + rate)
                .limiter("l");

        assertThat(limiter.peek("a").remaining()).isEqualTo(permits);
        assertThat(limiter.tryAcquire("a").resetAfter()).isEqualTo(window);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsWindowsSavesThem(Charset charset) throws Exception {
        Path file = folder.resolve("weir.yaml");
        Files.writeString(file, "\ufefflimiters: \r\n  größe:  # é\r\n    limit: 7/min\r\n\r\n", charset);

        try (Weir weir = Weir.load(file)) {
            assertThat(weir.limiter("größe").peek("a").remaining()).isEqualTo(7);
        }
    }

    @Test
    void substitutesVariablesAsText() {
        Weir.Builder builder = Weir.builder().environment(Map.of("N", "7", "EMPTY", "", "YAML", "1/s\n    burst: $1"));

        assertThat(builder.parse("limiters:\n  l:\n    limit: ${N}/${EMPTY:-min} # ${UNSET}")
                        .limiter("l")
                        .peek("a")
                        .remaining())
                .isEqualTo(7);
        assertThatThrownBy(() -> builder.parse("limiters:\n  l:\n    limit: ${YAML}"))
                .hasMessageStartingWith("rules:3: limiters.l.limit: ");
    }

    /** Each row is the body of a rule that starts on line 2, with ~ for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            limt: 5/min                                     § 3 § did you mean 'limit'?
            limit: 5/min~limit: 6/min                       § 4 § already set on line 3
            match: /a                                       § 2 § 'limit' is missing
            limit:                                          § 3 § a value is missing
            limit:5/min                                     § 2 § a space after each colon
            limit: 5                                        § 3 § not a rate such as 5/min
            limit: 0/min                                    § 3 § from 1 to
            limit: 1.000/min                                § 3 § expected a whole number
            limit: 5/fortnight                              § 3 § unknown unit of time
            limit: 5/0s                                     § 3 § from 1ms to 10 years
            limit: 5/999999999999weeks                      § 3 § too long
            limit: 3/s, 60/min                              § 3 § write several as a list
            limit: [1,000/min]                              § 3 § not a rate
            limit: [5/min, 9/60s]                           § 3 § repeats a window
            limit: []                                       § 3 § the list is empty
            limit: ${UNSET}                                 § 3 § UNSET is not set
            limit: 5/min~burst: 9                           § 4 § add 'algorithm: token-bucket'
            limit: 5/min~nodelay: true                      § 4 § leaky-bucket
            limit: 5/min~cost: 6                            § 4 § never fits
            limit: 5/min~algorithm: tokenbucket             § 4 § did you mean 'token-bucket'?
            limit: [1/s, 9/h]~algorithm: token-bucket~burst: 3 § 5 § one burst for each
            limit: 1/day~algorithm: fixed-window~zone: Mars § 5 § unknown zone
            limit: 5/min~match: api/**                      § 4 § must start with /
            limit: 5/min~match: login                       § 4 § not a route
            limit: 5/min~match: PSOT /login                 § 4 § did you mean 'post'?
            limit: 5/min~match: https://a.example/x         § 4 § without a scheme
            limit: 5/min~match: /search?q=*                 § 4 § query
            limit: 5/min~match: /a, /b                      § 4 § as a list
            limit: 5/min~match: [GET, POST /a]              § 4 § every route needs a path
            limit: 5/min~match: /api*                       § 4 § a segment is plain text
            limit: 5/min~match: /orders/:id                 § 4 § {name}
            limit: 5/min~match: [/orders/{id}]              § 4 § put quotes around
            limit: 5/min~by: usr                            § 4 § did you mean 'user'?
            limit: 5/min~by: [ip, user]                     § 4 § 'a + b' for both together
            limit: 5/min~by: ip | user                      § 4 § never used
            limit: 5/min~by: header                         § 4 § header:NAME
            limit: 5/min~by: path:id                        § 4 § no route in 'match' has a segment {id}
            limit: 5/min~response: {status: 200}            § 4 § from 400 to 599
            limit: 5/min~ban: {first: 1min}                 § 4 § state 'trusted-proxies'
            limit: 5/min~success: 200                       § 4 § add 'failure'
            limit: 5/min~success: {location: /**}           § 4 § add 'failure'
            limit: 5/min~success: 200~failure: 2xx          § 5 § can't be told from 'success'
            limit: 5/min~success: {status: 200, location: /a} § 4 § its status is 3xx
            limit: 5/min~steps: {delay: {after: 5}}         § 4 § never reached
            limit: 5/min~steps: {challenge: {after: 1, redirect: //a.example}} § 4 § a path on this site
            limit: 5/min~tarpit: 3s..1s                     § 4 § shorter time first
            limit: 5/min~by: user~match: /j_security_check  § 2 § field:j_username
            distinct: {of: user, limit: 5000/h}             § 3 § at most 1000
            concurrency: {queue: 3}                         § 3 § 'max' is missing
            concurrency: {max: 3, min: 1}                   § 3 § adaptive: true
            budget: 10s                                     § 3 § such as 10s/min
            cache: {ttl: 1min, for: 'user | query:id'}      § 3 § anyone can send
            cache: {ttl: 1min, for: ip}                     § 3 § different people share
            tiers:~- {when: user, limit: 9/s}               § 3 § for everyone else
            tiers:~- {limit: 1/s}~- {when: user, limit: 9/s} § 5 § put that one last
            tiers:~- {when: 'header:x', limit: 9/s}         § 4 § not one condition
            tiers:~- {when: user, limit: 9/s}~- {when: 'role:a', limit: 9/s} § 5 § move it up
            """)
    void aBadRuleStopsStartUpWithLineCauseAndFix(String body, int line, String advice) {
        assertFails("rules:\n  r:\n    " + body.replace("~", "\n    "), line, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            trusted_proxies: none                    § did you mean 'trusted-proxies'?
            trusted-proxies: [proxy.example.com]     § host names
            trusted-proxies: 10.0.0.1/8              § write 10.0.0.1 or 10.0.0.0/8
            deny: 10.0.0.0/33                        § at most /32
            deny: '64:ff9b::/96'                     § as an IPv4 network
            allow: 10.0.*.*                          § not an address
            proxy-header: X-Real-IP                  § only believed from 'trusted-proxies'
            mode: dry-run                            § expected one of enforce, shadow
            cors: {origins: app.example.com}         § not an origin
            cors: {origins: '*', credentials: true}  § only for named origins
            store: {memory: {max-size: 64}}          § a size such as
            store: {memory: {max-size: 1KB}}         § too small
            rules: {}                                § already set on line 1
            `\tdeny: none`                           § spaces, not tabs
            `deny: \0`                               § control character U+0000
            """)
    void soDoesABadSetting(String setting, String advice) {
        assertFails("rules: {r: {limit: 1/s}}\n" + setting, 2, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            login: {account: 'field:email'}               § what a successful login looks like
            by: 'field:email', limit: 1/s, ban: true      § strangers share
            by: route, limit: 1/s, ban: {first: 1min}     § strangers share
            limit: 1/s, ban: {first: 2h, max: 1h}         § longer than 'max'
            login: {account: 'field:e'}, success: 302, failure: {location: /login} § make a stranger familiar
            limit: 1/s, algorithm: token-bucket, success: {attribute: ok} § use sliding-window
            by: user, closed: true                        § nothing in this rule counts by a key
            cost: 5, concurrency: 3                       § needs a 'limit'
            honeypot: website, ban: true                  § needs a 'limit'
            """)
    void soDoesADefenceThatWouldHitTheWrongPeople(String settings, String advice) {
        assertFails("trusted-proxies: none\nrules: {r: {" + settings + "}}", 2, advice);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet", "store: memory", "rules: {}"})
    void aFileThatProtectsNothingIsAnError(String text) {
        assertFails(text, 1, "'rules:'");
    }

    @Test
    void errorsNameTheFile() throws Exception {
        Path file = folder.resolve("weir.yaml");
        assertThatThrownBy(() -> Weir.load(file)).hasMessage(file + ": there is no such rules file");

        Files.writeString(file, "rules:\n  r: {limit: often}");
        assertThatThrownBy(() -> Weir.load(file)).hasMessageStartingWith(file + ":2: rules.r.limit: 'often'");

        Files.writeString(file, "rules: {r: {match: /café, limit: 1/s}}", ISO_8859_1);
        assertThatThrownBy(() -> Weir.load(file)).hasMessageStartingWith(file + ": the file is not UTF-8");

        Files.writeString(file, "#".repeat(5 << 20));
        assertThatThrownBy(() -> Weir.load(file)).hasMessageContaining("at most 4MB");
    }

    @Test
    void aSyntaxErrorDoesNotQuoteTheFile() {
        assertThatThrownBy(() -> Weir.parse("secret: \"hunter2\nrules: ["))
                .isInstanceOf(RulesException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void endlessNestingIsAnErrorLikeAnyOther() {
        assertThatThrownBy(() -> Weir.parse("rules: " + "[".repeat(50_000))).isInstanceOf(RulesException.class);
    }

    private static void assertFails(String text, int line, String advice) {
        assertThatThrownBy(() -> Weir.parse(text))
                .isInstanceOf(RulesException.class)
                .hasMessageStartingWith("rules:" + line + ": ")
                .hasMessageContaining(advice);
    }
}
