package dev.weir.console.site;

import static dev.weir.console.site.Reports.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.report.Report;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingsTest {

    @Test
    void aHandfulOfRefusalsIsNothing() {
        assertThat(kinds(node("a").rule("search", 7, 2, 1).offender("search", "ip=192.0.2.1", "192.0.2.1", 2)))
                .isEmpty();
    }

    @Test
    void fewKeysWithManyRefusalsAreAnAttack() {
        List<Finding> found =
                read(node("a").rule("search", 100_000, 900, 2).offender("search", "ip=192.0.2.1", "192.0.2.1", 899));

        assertThat(found)
                .containsExactly(new Finding(
                        Finding.Level.ALERT,
                        "attack",
                        "search",
                        "search looks under attack",
                        "899 requests were refused from ip=192.0.2.1."));
    }

    @Test
    void anAttackThatIsSpreadOverNodesAddsUp() {
        Reports a = node("a").rule("search", 1000, 30, 1).offender("search", "ip=192.0.2.1", "", 30);
        Reports b = node("b").rule("search", 1000, 30, 1).offender("search", "ip=192.0.2.1", "", 30);

        assertThat(kinds(a)).isEmpty();
        assertThat(kinds(a, b)).containsExactly("attack");
    }

    @Test
    void aLonePrivateAttackerMayBeAForgottenProxy() {
        List<Finding> found =
                read(node("a").rule("site", 900, 800, 1).offender("site", "ip=10.0.0.2", "10.0.0.2", 800));

        assertThat(found.get(0).detail()).contains("trusted-proxies");
    }

    @Test
    void aLimitForEveryoneHasNoAttacker() {
        assertThat(kinds(node("a").rule("sms", 900, 400, 1).offender("sms", "global=*", "192.0.2.1", 400)))
                .containsExactly("high-share");
        assertThat(kinds(node("a").rule("sms", 900, 400, 1).offender("sms", "route=/a+ip=192.0.2.1", "", 400)))
                .containsExactly("attack");
    }

    @Test
    void manyKeysWithAFewEachAreATightLimit() {
        assertThat(kinds(node("a").rule("api", 100_000, 120, 40))).containsExactly("too-tight");
        assertThat(kinds(node("a").rule("api", 100_000, 27, 9))).isEmpty();
        assertThat(kinds(node("a").rule("api", 100_000, 401, 40))).isEmpty();
    }

    @Test
    void anAttackDoesNotHideATightLimit() {
        assertThat(kinds(node("a").rule("api", 9000, 5120, 41).offender("api", "ip=192.0.2.1", "", 5000)))
                .containsExactly("attack", "too-tight");
    }

    @Test
    void overFivePercentDeservesALook() {
        assertThat(kinds(node("a").rule("api", 200, 10, 2))).isEmpty();
        assertThat(kinds(node("a").rule("api", 200, 11, 2))).containsExactly("high-share");
    }

    @Test
    void aShadowRuleOnlyMakesNotes() {
        Report.Rule shadow =
                new Report.Rule("new", true, List.of(), 200, 100, 0, 0, 100, 0, 200, 100, 50, 0, 0, 0, 0, 0, 0);

        assertThat(read(node("a").rule(shadow))).singleElement().satisfies(finding -> {
            assertThat(finding.level()).isEqualTo(Finding.Level.NOTE);
            assertThat(finding.detail()).startsWith("50 keys would have been refused");
        });
    }

    @Test
    void aRuleThatNeverMatchesIsNamedOnceItHasHadItsChance() {
        assertThat(read(withIdleRule(1000))).extracting(Finding::title).containsExactly("login has never matched");
        assertThat(kinds(withIdleRule(999))).isEmpty();
        assertThat(kinds(withIdleRule(1000).at(299_000))).isEmpty();
        assertThat(kinds(withIdleRule(1000), node("b").rule("login", 1, 0, 0))).isEmpty();
    }

    private static Reports withIdleRule(long requests) {
        return node("a").rule("site", requests, 0, 0).rule("login", 0, 0, 0).rule("limiter/sms", 0, 0, 0);
    }

    @Test
    void troubledNodesAreNamedWithTheMostUrgentFirst() {
        List<Finding> found = read(
                node("a").store("", 3),
                node("b").store("timed out", 0),
                node("c").source("other", 9, "weir.yaml:3: unknown setting"));

        assertThat(found)
                .extracting(finding -> finding.kind() + finding.title().replaceFirst(".* ", " "))
                .containsExactly("store-down 1@b", "reload-failed 1@c", "rules-differ 1@c", "evictions 1@a");
        assertThat(found.get(0).detail()).endsWith("timed out");
        assertThat(found.get(1).detail()).endsWith("weir.yaml:3: unknown setting");
    }

    @Test
    void ofTwoNodesTheOneWithOlderRulesDiffers() {
        assertThat(read(node("a").source("new", 9, ""), node("b").source("old", 1, "")))
                .extracting(Finding::title)
                .containsExactly("The rules differ on 1@b");
    }

    @Test
    void anEvenSplitIsExplained() {
        Reports changed = node("a").source("new", 9, "");

        assertThat(read(changed, node("b")).get(0).detail()).contains("evenly split");
        assertThat(read(changed, node("b"), node("c")).get(0).detail()).startsWith("Unless");
    }

    @Test
    void aQueueAndACacheThatNeverHitsArePointedOut() {
        Report.Rule reports =
                new Report.Rule("reports", false, List.of(), 100, 100, 0, 0, 0, 0, 100, 0, 0, 0, 40, 60, 3, 2, 3);

        assertThat(kinds(node("a").rule(reports))).containsExactly("queueing", "cache-never-hits");
    }

    @Test
    void onlyACostlyRouteWithNoRuleIsPointedOut() {
        assertThat(read(node("a").route("GET /a", 50, "a").route("GET /b", 40).route("GET /c", 12)))
                .extracting(Finding::title)
                .containsExactly("GET /b is costly and has no rule of its own");
        assertThat(kinds(node("a").route("GET /b", 9))).isEmpty();
    }

    private static List<Finding> read(Reports... nodes) {
        List<Report> reports = Stream.of(nodes).map(Reports::report).toList();
        return Findings.of(Totals.of(reports), Node.of(reports));
    }

    private static List<String> kinds(Reports... nodes) {
        return read(nodes).stream().map(Finding::kind).toList();
    }
}
