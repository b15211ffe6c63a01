package dev.weir.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.weir.Fuzz;
import dev.weir.algorithm.Quota;
import dev.weir.cache.CacheSize;
import dev.weir.rule.Rules;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import dev.weir.store.Counter;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is in a rules file, it loads or gets one short line that says why not. No store is opened. */
class RulesFilePropertiesTest {
    private static final Pattern WORD = Pattern.compile("[^\\s:,{}\\[\\]\"]+");
    private static final List<String> SYNTAX = List.of(
            ": ",
            "- ",
            "? ",
            ", ",
            "[",
            "]",
            "{",
            "}",
            "\"",
            "'",
            "#",
            "&a ",
            "*a",
            "<<: ",
            "!!int ",
            "!!binary ",
            "!x ",
            "|",
            ">9",
            "\n---\n",
            "%YAML 1.",
            "%TAG ",
            "${",
            "${A:-",
            "\"\\U",
            "\"\\UFFFFFFFF\"",
            "\"\\x",
            "!%f",
            "\n  ",
            "~");
    private static final List<String> EXTREMES = List.of(
            "0",
            "1",
            "-1",
            "1000000000",
            "999999999999999",
            "0s",
            "1ms",
            "0.5ms",
            "10years",
            "99999999999days",
            "0/s",
            "1/0s",
            "1/ms",
            "1/10years",
            "1000000000/ms",
            "1000000000/10years",
            "1/99999999999days",
            "1/0months",
            "99999999999days/s",
            "999999999999GB",
            "0B",
            "unlimited",
            "none",
            "true",
            "''",
            "[]",
            "{}",
            "[[]]",
            "'|'");

    private final Fuzz fuzz = new Fuzz();
    private final List<String> examples;

    RulesFilePropertiesTest() throws IOException {
        examples = ManualTest.examples().stream().map(Named::getPayload).toList();
    }

    @Test
    void survivesDamagedSyntax() {
        fuzz.check(4000, () -> fuzz.damage(fuzz.oneOf(examples), SYNTAX), RulesFilePropertiesTest::loadsOrSaysWhy);
    }

    @Test
    void survivesAnyWordInAnyPlace() {
        List<String> words = words(String.join("\n", examples).replaceAll("#.*", "")).stream()
                .map(MatchResult::group)
                .toList();
        fuzz.check(
                4000,
                () -> {
                    String text = fuzz.oneOf(examples).replaceAll("#.*", "");
                    for (int i = fuzz.below(2); i >= 0; i--) {
                        MatchResult word = fuzz.oneOf(words(text));
                        String other = fuzz.oneOf(fuzz.oneOf(List.of(words, EXTREMES)));
                        text = text.substring(0, word.start()) + other + text.substring(word.end());
                    }
                    return text;
                },
                RulesFilePropertiesTest::loadsOrSaysWhy);
    }

    @Test
    void everySpellingOfARateIsThatRate() {
        fuzz.check(2000, () -> List.of(1 + fuzz.below(1_000_000), 1 + fuzz.below(1000)), numbers -> {
            String rate = numbers.get(0)
                    + fuzz.oneOf("", "r", " req", " Requests")
                    + fuzz.oneOf("/", " / ", " per ", "\u00a0PER\u00a0")
                    + numbers.get(1)
                    + fuzz.oneOf("m", " min", "Minutes");
            Quota quota = read("limiters: {a: {limit: " + rate + "}}")
                    .counters()
                    .get(0)
                    .meters()
                    .get(0)
                    .quota();

            assertThat(quota.permits()).isEqualTo((long) numbers.get(0));
            assertThat(quota.window().micros()).isEqualTo(numbers.get(1) * 60_000_000L);
        });
    }

    @Test
    void noBreakSpacesReadAsPlainOnes() {
        for (String text : examples) {
            assertThat(read(text.replace(' ', '\u00a0')).counters())
                    .map(Counter::name)
                    .isEqualTo(read(text).counters().stream().map(Counter::name).toList());
        }
    }

    @Test
    void saysHowToMendAWindowsPathOrACopiedFence() {
        assertThatExceptionOfType(RulesException.class)
                .isThrownBy(() -> read("secret: \"C:\\Users\\shop\""))
                .withMessageContaining("single quotes");
        assertThatExceptionOfType(RulesException.class)
                .isThrownBy(() -> read("```yaml\ndeny: 192.0.2.1\n```"))
                .withMessageContaining("backticks");
    }

    static Stream<Arguments> oversized() {
        String rule = "rules: {a: {limit: 1/s, %s}}";
        String spaces = " ".repeat(3_000_000);
        String routes = "rules:\n  a: &a {limit: 1/s, match: [" + "/a, ".repeat(9000) + "/b]}\n";
        return Stream.of(
                past("at most 1,000 characters", rule.formatted("by: ip" + spaces + "x")),
                past("at most 1,000 characters", rule.formatted("match: " + "a.".repeat(1_000_000) + "a/")),
                past("at most 1,000 characters", "rules: {a: {limit: 11" + spaces + "x}}"),
                past("unknown setting", "? a" + spaces + "b\n: 1"),
                past("is not an address", "deny: " + "1".repeat(3_000_000)),
                past("at most 10,000 items", rule.formatted("match: [" + "/a, ".repeat(10_000) + "/b]")),
                past("aliases written out", routes + numbered("  r%d: *a\n", 9000)),
                past("aliases written out", "rules: &a [*a]"),
                past(
                        "aliases written out",
                        "a: &a\n" + numbered("  k%d: 1\n", 100_000) + numbered("m%d: {<<: *a}\n", 9000)),
                past("nested more than 50 deep", "rules: " + "[".repeat(60) + "]".repeat(60)),
                past("nested more than 50 deep", "rules: " + "[".repeat(3_000_000)),
                past("at most 10000", "rules:\n" + numbered("  r%d: {limit: 1/s}\n", 10_001)),
                past("at most 4MB", "#".repeat(5_000_000) + "\nrules: {a: {limit: 1/s}}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("oversized")
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void namesTheLimitThatItIsPast(String limit, String text) {
        assertThatExceptionOfType(RulesException.class)
                .isThrownBy(() -> read(text))
                .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(1000).contains(limit));
    }

    @Test
    void readsALongBlockListAndALongBody() {
        String deny = IntStream.range(0, 20_000)
                .mapToObj(i -> "10.0." + i / 256 + "." + i % 256)
                .collect(joining(", "));
        String rules = "\nrules: {a: {limit: 1/s, response: {body: " + "a".repeat(100_000) + "}}}";
        assertThat(read("deny: [" + deny + "]" + rules).deny().isEmpty()).isFalse();
        assertThat(read("deny: " + deny + rules).deny().isEmpty()).isFalse();
    }

    private static Arguments past(String limit, String text) {
        return Arguments.of(limit, text);
    }

    private static String numbered(String line, int count) {
        return IntStream.range(0, count).mapToObj(line::formatted).collect(joining());
    }

    private static List<MatchResult> words(String text) {
        return WORD.matcher(text).results().toList();
    }

    private static void loadsOrSaysWhy(String text) {
        try {
            read(text);
        } catch (RulesException e) {
            assertThat(e.getMessage()).startsWith("file:").hasLineCount(1).doesNotContain("Exception");
        }
    }

    private static Rules read(String text) {
        RulesFile file = RulesFile.read(Yaml.parse("file", text, name -> "set"));
        CacheSize.read(file.settings().get("cache"));
        return file.rules();
    }
}
