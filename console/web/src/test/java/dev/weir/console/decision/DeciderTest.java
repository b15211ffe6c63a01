package dev.weir.console.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeciderTest {
    private static final String TOKEN = "0123456789abcdef";

    @AutoClose
    private final Weir weir = Weir.parse("rules: {one: {match: /a/b, limit: 1/h}}");

    private final Decider decider = new Decider(weir.gate(), TOKEN);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limit: 1/s, success: {location: /home}                           | the response
            concurrency: {max: 1}                                            | the response
            budget: 1s/min                                                   | the response
            cache: {ttl: 1s, for: everyone}                                  | the response
            limit: 9/s, steps: {challenge: {after: 1, redirect: /captcha}}   | the response
            limit: 1/s, by: "field:email"                                    | the body
            limit: 1/s, honeypot: website                                    | the body
            params: {q: {max-length: 9}}                                     | the body
            """)
    void refusesRulesThatItCouldNotApply(String settings, String need) {
        try (Weir blind = Weir.parse("{trusted-proxies: none, rules: {blind: {match: /a, " + settings + "}}}")) {
            assertThatThrownBy(() -> new Decider(blind.gate(), TOKEN))
                    .isInstanceOf(RulesException.class)
                    .hasMessageContaining("[blind] need " + need);
        }
    }

    @Test
    void takesOnlyItsWholeTokenAndNoShortOne() {
        assertThat(decider.accepts(TOKEN)).isTrue();
        assertThat(new String[] {null, "", TOKEN.substring(0, 15), TOKEN + "0"}).noneMatch(decider::accepts);
        assertThatThrownBy(() -> new Decider(weir.gate(), "THE-TOKEN")).hasMessageContaining("at least 16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a/b", "//a//b/", "/a/%62", "/x/../a/b", "/a/b;x=1", "https://example.com/a/b?c"})
    void everySpellingOfARouteCounts(String url) {
        assertThat(List.of(status("/a/b"), status(url))).containsExactly(200, 429);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a/;x/../b", "/a/b/..;/c", "/x;%2F..%2Fa/b", "/a/%zz", "a"})
    void aPathThatServersReadDifferentlyIsRefused(String url) {
        assertThat(status(url)).isEqualTo(400);
    }

    @Test
    void aRefusalTooLongForAHeaderKeepsItsStatusAndHeaders() throws IOException {
        Map<String, String> headers = Map.of("Retry-After", "7");
        Answer small = new Answer(false, 503, headers, "é\n".repeat(500));

        assertThat(Answer.unpack(small.pack())).isEqualTo(small);
        assertThat(Answer.unpack(new Answer(false, 503, headers, "x".repeat(9000)).pack()))
                .isEqualTo(new Answer(false, 503, headers, ""));
    }

    private int status(String url) {
        Vouched nobody = new Vouched("", List.of(), "", Map.of());
        return decider.decide(new Question("GET", url, "192.0.2.1", Map.of(), nobody))
                .status();
    }
}
