package dev.weir.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.gate.Call;
import dev.weir.gate.Visit;
import dev.weir.report.Report;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FiguresTest extends Nodes {

    @Test
    void eachRuleCountsWhatItDid() {
        Running node = start("""
                deny: 198.51.100.1
                rules:
                  site: {limit: 99/h}
                  search: {match: /search, limit: 3/h}
                  trial: {match: /search, limit: 1/h, mode: shadow}
                  never: {match: /nowhere, limit: 1/h}
                limiters:
                  sms: {limit: 2/h}
                """);
        node.passes(5, Call.get("/search"));
        node.status(Call.get("/").from("198.51.100.1"));
        for (int i = 0; i < 3; i++) {
            node.weir.limiter("sms").tryAcquire("a");
        }

        Report report = node.desk.getReport();
        assertThat(report.rules())
                .map(
                        Report.Rule::name,
                        Report.Rule::matched,
                        Report.Rule::admitted,
                        Report.Rule::refused,
                        Report.Rule::shadowRefused)
                .containsExactly(
                        tuple("site", 6L, 3L, 0L, 0L),
                        tuple("search", 5L, 3L, 2L, 0L),
                        tuple("trial", 5L, 1L, 0L, 2L),
                        tuple("never", 0L, 0L, 0L, 0L),
                        tuple("limiter/sms", 3L, 2L, 1L, 0L));
        assertThat(report.requests()).isEqualTo(6);
        assertThat(report.refused()).isEqualTo(3);
        assertThat(report.latency().count()).isEqualTo(9);
        assertThat(report.latency().buckets()).map(Report.Bucket::count).isSorted();
    }

    @Test
    void aRequestWithTwoVerdictsCountsOnceAndOneThatNeverGetsItsSecondCountsWhereItWasCharged() {
        Running node = start("rules: {site: {limit: 9/h}, users: {by: user, limit: 9/h}}");
        Call call = Call.get("/").with("user", "ann");
        Visit signedIn = node.weir.gate().open(call);
        signedIn.await(null);
        signedIn.await(call);
        node.weir.gate().open(call).await(null);

        assertThat(node.rule("site").admitted()).isEqualTo(2);
        assertThat(node.rule("users").admitted()).isEqualTo(1);
    }

    @Test
    void aWaitIsPutDownToTheRuleThatCausedIt() {
        Running node = start("rules: {site: {limit: 9/h}, even: {algorithm: leaky-bucket, limit: 1000/s, burst: 5}}");
        assertThat(node.passes(3, Call.get("/"))).isEqualTo(3);
        assertThat(node.rule("even").delayed()).isEqualTo(2);
        assertThat(node.rule("site").delayed()).isZero();
        assertThat(node.desk.getReport().latency().count()).isEqualTo(1);
    }

    @Test
    void theWorstKeyStandsOutOfAFloodOfOthersAndIsForgottenInTime() {
        Running node = start("rules: {r: {by: user, limit: 1/h}}");
        for (int i = 0; i < 40_000; i++) {
            node.passes(2, Call.get("/").with("user", i % 4 == 0 ? "loud" : "user" + i));
        }

        Report.Offender worst = node.desk.getReport().offenders().get(0);
        assertThat(worst.key()).isEqualTo("user=loud");
        assertThat(worst.address()).isEqualTo("127.0.0.1");
        assertThat(worst.refused()).isBetween(5_000L, 60_000L); // an estimate of 19,999
        assertThat(node.rule("r").recentRefused()).isEqualTo(49_999);
        assertThat(node.rule("r").recentKeys()).isBetween(15_000L, 60_000L); // of 30,001

        node.clock.advance(Duration.ofMinutes(6));
        assertThat(node.desk.getReport().offenders()).isEmpty();
        assertThat(node.rule("r").recentRefused()).isZero();
        assertThat(node.rule("r").refused()).isEqualTo(49_999);
    }

    @Test
    void keysNearTheirLimitAreListedForAMinute() {
        Running node = start("rules: {r: {limit: 10/h}}");
        node.passes(9, Call.get("/").from("192.0.2.1"));
        node.passes(7, Call.get("/").from("192.0.2.2"));
        assertThat(node.desk.getReport().nearLimit()).containsExactly(new Report.NearLimit("r", "ip=192.0.2.1", 1, 10));
        node.clock.advance(Duration.ofMinutes(1));
        assertThat(node.desk.getReport().nearLimit()).isEmpty();
    }

    @Test
    void routesAreRankedByServerTimeWhetherOrNotARuleCoversThem() {
        Running node = start("rules: {site: {limit: 99/h}, search: {match: /search, limit: 99/h}}");
        node.serve(Call.get("/api/v2/orders/17"), Duration.ofSeconds(2), 200);
        node.serve(Call.get("/api/v2/orders/9f3c"), Duration.ofSeconds(3), 200);
        node.serve(Call.get("/search?q=secret"), Duration.ofSeconds(1), 200);
        node.serve(
                Call.get("/reset/ann@example.com/aVeryLongTokenWithoutAnyDigit/a/b/c/d/e"),
                Duration.ofMillis(500),
                200);
        node.serve(Call.get("/wp-admin"), Duration.ofMillis(250), 404);
        node.serve(new Call("BREW /"), Duration.ZERO, 200);

        assertThat(node.desk.getReport().routes())
                .map(
                        Report.RouteCost::route,
                        Report.RouteCost::requests,
                        Report.RouteCost::seconds,
                        cost -> String.join(",", cost.rules()))
                .containsExactly(
                        tuple("GET /api/v2/orders/*", 2L, 5.0, ""),
                        tuple("GET /search", 1L, 1.0, "search"),
                        tuple("GET /reset/*/*/a/b/c/**", 1L, 0.5, ""),
                        tuple("(not found)", 1L, 0.25, ""),
                        tuple("OTHER /", 1L, 0.0, ""));
    }

    @Test
    void aSegmentThatARuleNamesIsNeverShown() {
        Running node = start("rules: {r: {match: '/share/{token}', by: 'path:token', limit: 9/h}}");
        node.status(Call.get("/share/letters"));
        node.status(Call.get("/other/kXbQzLmWpa/getUserName"));
        assertThat(node.desk.getReport().routes())
                .map(Report.RouteCost::route)
                .containsExactlyInAnyOrder("GET /share/{token}", "GET /other/*/getUserName");
    }

    @Test
    void aRefusalNamesTheKeyWhoseLimitItWas() {
        Running node = start("""
                trusted-proxies: none
                rules: {r: {login: {account: "field:email", per-address: 2/h}, success: {location: /home}}}
                """);
        for (int i = 0; i < 5; i++) {
            node.status(new Call("POST /").withForm("email=" + i));
        }
        assertThat(node.desk.getReport().offenders())
                .containsExactly(new Report.Offender("r", "ip=127.0.0.1", "127.0.0.1", 3));
    }

    @Test
    void aClientsTextForgesNoLineAndASecretIsInNone() {
        Running node = start("rules: {r: {by: user + header:X-Key, limit: 1/h}}");
        Call forger = Call.get("/")
                .with("user", "<script>\"\nweir banned address=192.0.2.9")
                .withHeader("X-Key", "hunter2");
        node.passes(200, forger);

        assertThat(node.log)
                .hasSize(20)
                .allMatch(
                        line -> line.matches(
                                "weir refused address=127.0.0.1 rule=r route=\"/\\*\\*\" key=\"[^\\s\"<]+\" cause=rate_limited"));
        node.clock.advance(Duration.ofSeconds(1));
        node.status(forger);
        assertThat(node.log.get(20)).endsWith(" skipped=179");
        assertThat(node.log + " " + node.desk.getReport()).doesNotContain("hunter2", "<script>");
    }
}
