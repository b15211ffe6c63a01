package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final String COMMON = "%h %l %u %t \"%r\" %s %b";

    @TempDir
    Path folder;

    private static String line(String address, String user, int second, String request, int status, String more) {
        return "%s - %s [04/Jan/2027:10:%02d:%02d +0000] \"%s HTTP/1.1\" %d 5%s\n"
                .formatted(address, user, second / 60, second % 60, request, status, more);
    }

    private static String get(int second, String path, String more) {
        return line("192.0.2.1", "-", second, "GET " + path, 200, more);
    }

    private Run replay(String rules, String log, String... args) {
        return Run.on(
                folder,
                rules,
                log,
                "replay",
                Stream.concat(Stream.of("-", "--json"), Stream.of(args)).toArray(String[]::new));
    }

    @Test
    void leavesOutWhatALogCannotTest() {
        String rules = """
                trusted-proxies: none
                rules:
                  mail: {by: "field:email", limit: 1/day}
                  token: {by: "header:X-Key", limit: 1/day}
                  host: {match: api.example.com/**, limit: 1/day}
                  code: {limit: 1/day, success: {location: /home}}
                  slow: {concurrency: 1, budget: 1s/min}
                  some: {limit: 2/day, distinct: {of: "cookie:id", limit: 1/day}}
                  word: {match: GET /**, by: "field:q", limit: 9/day}
                """;
        Run run = replay(rules, get(0, "/?q=a", "") + get(1, "/?q=b", "") + get(2, "/?q=c", ""));
        assertThat(run.each("rules", "tested")).containsExactly("not", "not", "not", "not", "not", "partly", "fully");
        assertThat(run.each("rules", "refused")).containsExactly(0, 0, 0, 0, 0, 1, 0);
        assertThat(run.at("rules.6.keys")).isEqualTo(3);
        assertThat(run.out()).contains("%{X-Key}i", "--host", "%{Location}o", "%D");
        assertThat(replay(rules, get(0, "/", "").repeat(2), "--host", "api.example.com")
                        .at("rules.2.refused"))
                .isEqualTo(1);
    }

    @Test
    void countsOnlyFailuresByStatusOrLocation() {
        String log = IntStream.range(0, 9)
                .mapToObj(i -> line("192.0.2.1", "-", i, "POST /in", i < 5 ? 302 : 200, i < 4 ? " /home" : " /in"))
                .collect(Collectors.joining());
        assertThat(replay("rules: {a: {limit: 2/min, success: 302, failure: 200}}", log)
                        .at("refused"))
                .isEqualTo(2);
        Run located =
                replay("rules: {a: {limit: 2/min, success: {location: /home}}}", log, "-f", COMMON + " %{Location}o");
        assertThat(located.at("refused")).isEqualTo(3);
        assertThat(located.at("rules.0.rates.0.peaks.1.max")).isEqualTo(5);
    }

    @Test
    void believesAUserUnlessThePasswordWasWrong() {
        String log = line("192.0.2.1", "bob", 0, "GET /", 200, "")
                + line("192.0.2.2", "bob", 1, "GET /", 401, "")
                + line("192.0.2.3", "bob", 2, "GET /", 200, "");
        Run run = replay("rules: {a: {by: user | ip, limit: 1/min}}", log);
        assertThat(run.each("rules.0.mostRefused", "key")).containsExactly("user=bob");
        assertThat(run.at("refused")).isEqualTo(1);
        assertThat(replay("rules: {a: {by: user, limit: 1/min}}", get(0, "/", ""))
                        .out())
                .contains("No line names a user");
    }

    @Test
    void findsClientsBehindAProxy() {
        String rules = "{trusted-proxies: 192.0.2.1, allow: 10.0.0.4, deny: 10.0.0.5, rules: {deny: {limit: 1/min}}}";
        String log = Stream.of("1.1.1.1, 10.0.0.2", "10.0.0.3", "2.2.2.2, 10.0.0.2", "10.0.0.4", "10.0.0.4", "10.0.0.5")
                .map(chain -> get(0, "/", " \"-\" \"curl\" \"" + chain + "\""))
                .collect(Collectors.joining());
        Run run = replay(rules, log);
        assertThat(run.at("rules.0.mostRefused.0.key")).isEqualTo("ip=10.0.0.5");
        assertThat(run.each("rules.1.mostRefused", "key")).containsExactly("ip=10.0.0.2");
        assertThat(run.at("allowed")).isEqualTo(2);
        assertThat(replay(rules, get(0, "/", "")).at("notes.0").toString()).contains("count against a trusted proxy");
    }

    @Test
    void workQueuesAndSpendsBudgetsForItsLoggedDuration() {
        String log = get(0, "/", " 10") + get(1, "/", " 1") + get(8, "/", " 2") + get(20, "/", " 1");
        Run capped = replay("rules: {a: {concurrency: {max: 1, queue: 1, wait: 3s}}}", log, "-f", COMMON + " %T");
        assertThat(capped.at("refused")).isEqualTo(1);
        assertThat(capped.at("delayed")).isEqualTo(1);
        Run budgeted = replay("rules: {a: {budget: 12s/min}}", log, "-f", COMMON + " %T");
        assertThat(budgeted.at("refused")).isEqualTo(1);
        assertThat(budgeted.at("rules.0.rates.1.peaks.1.max")).isEqualTo(14_000);
    }

    @Test
    void saysWhenTooManyAreAtWorkToFollow() {
        String rules = "rules: {a: {limit: 99999/min, success: 200, failure: 401}}";
        Run run = replay(rules, get(0, "/", " 900").repeat(50_003), "-f", COMMON + " %T");
        assertThat(run.at("notes").toString()).contains("3 requests took no time");
    }

    @Test
    void aWaitForAnotherAttemptToSettleRunsOut() {
        String rules = "rules: {a: {limit: 1/min, success: 200, failure: 401}}";
        String log = get(0, "/", " 2") + get(0, "/", " 0") + get(9, "/", " 5") + get(9, "/", " 0");
        Run run = replay(rules, log, "-f", COMMON + " %T");
        assertThat(run.at("delayed")).isEqualTo(1);
        assertThat(run.at("refused")).isEqualTo(1);
    }

    /** Waiting for real would take over a day. */
    @Test
    void waitsOnlyInSimulatedTime() {
        Run run = replay(
                "rules: {a: {algorithm: leaky-bucket, limit: 1/h, burst: 30, tarpit: 1min}}",
                get(0, "/", "").repeat(100));
        assertThat((int) run.at("delayed")).isBetween(29, 30).isEqualTo(run.at("rules.0.delayed"));
        assertThat(run.at("refused")).isEqualTo(99 - (int) run.at("delayed"));
    }

    @Test
    void wholeSecondsMakeNoBurstOfSteadyTraffic() {
        String log = get(0, "/", "").repeat(10) + get(1, "/", "").repeat(10);
        Run run = replay("rules: {a: {algorithm: token-bucket, limit: 20/s, burst: 2}}", log);
        assertThat(run.at("refused")).isEqualTo(0);
        assertThat(run.at("notes.0").toString()).contains("spaced evenly");
    }

    @Test
    void preflightsAreCountedApart() {
        String pair = line("192.0.2.1", "-", 0, "OPTIONS /", 204, "") + get(0, "/", "");
        assertThat(replay("rules: {a: {limit: 2/min}}", pair.repeat(2)).at("refused"))
                .isEqualTo(0);
    }

    @Test
    void accountsForEveryLine() {
        String log = get(0, "/shop/a", "").repeat(3) + get(0, "/blog/a", "") + get(0, "/../x", "") + "\n"
                + get(0, "/shop/b", "") + "oops /x?token=hunter2\n";
        Run run = replay("rules: {a: {match: /a, limit: 2/min}}", log, "--base", "/shop");
        assertThat(Stream.of(
                                "logs.0.lines",
                                "logs.0.unreadable",
                                "requests",
                                "rejected",
                                "outside",
                                "unmatched",
                                "refused")
                        .map(run::at))
                .containsExactly(7, 1, 4, 1, 1, 1, 1);
        assertThat(run.at("logs.0.examples.0.line")).isEqualTo(8);
        assertThat(run.out()).doesNotContain("hunter2");
    }

    @Test
    void textFromALogCannotSteerTheTerminal() {
        String log =
                line("192.0.2.1", "\\x1b[2J", 0, "GET /", 200, " \"-\" \"\\x1b]0;x\\x07\\n\\u202e\\u009b\"")
                                .repeat(3) + "\033[31mbad\n";
        String rules = "rules: {a: {by: user, limit: 1/min}}";
        Run text = Run.on(folder, rules, log, "replay", "-");
        assertThat(text.out()).matches("[ -~\\r\\n]*").contains("user=%1b%5b2J", "\\x1b]0;x\\x07\\x0a", "\\x1b[31mbad");
        assertThat(replay(rules, log).out()).matches("[ -~\\r\\n]*");
    }

    @Test
    void keepsTheWorstKeysWhenThereAreTooMany() {
        String log = IntStream.range(0, 1000)
                .mapToObj(i -> line("10.0.%d.%d".formatted(i / 250, i % 250), "-", i, "GET /", 200, "")
                                .repeat(2)
                        + get(i, "/", ""))
                .collect(Collectors.joining());
        Run run = replay("rules: {a: {limit: 1/day}}", log, "--max-keys", "100");
        assertThat(run.at("refused")).isEqualTo(1999);
        assertThat(run.at("rules.0.keys")).isEqualTo(1001);
        assertThat(run.at("rules.0.mostRefused.0.refused")).isEqualTo(999);
        assertThat(run.at("notes.0").toString()).contains("--max-keys");
    }

    @Test
    void exitCodesTellWhatWentWrong() {
        String rules = "rules: {a: {limit: 3/min, mode: shadow}}";
        String log = get(0, "/", "").repeat(4);
        assertThat(replay(rules, log, "--max-refused", "25").code()).isZero();
        assertThat(replay(rules, log, "--max-refused", "24.9%").code()).isEqualTo(1);
        assertThat(replay(rules, log, "-f", "%h %t").err()).contains("lacks the request");
        assertThat(replay("rules: {a: {}}", log).code()).isEqualTo(3);
        assertThat(Stream.of(
                        replay(rules, ""), replay(rules, "a\nb\n" + get(0, "/", "")), replay(rules, log, "absent.log")))
                .allMatch(run -> run.code() == 4 && run.err().startsWith("weir: "));
    }
}
