package dev.weir.node;

import static dev.weir.store.Eventually.eventually;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Crowd;
import dev.weir.EachRate;
import dev.weir.Limiter;
import dev.weir.algorithm.Algorithm;
import dev.weir.gate.Call;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.report.Report;
import dev.weir.request.Identity;
import dev.weir.setting.RulesException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReloadTest extends Nodes {
    private static final Call HOME = Call.get("/");
    private static final String TWO_RULES =
            "rules:\n  a: {match: /a, limit: 1/h}\n  b:\n    limit: 10/h\n    cost: 10\n";

    private static String limit(int perHour) {
        return "rules: {r: {limit: " + perHour + "/h}}\n";
    }

    @ParameterizedTest
    @EachRate
    void aChangedLimitHoldsForWhatWasUsedAndAnUnchangedOneRefillsNothing(Algorithm algorithm) {
        String rules = "rules: {r: {limit: %d/h, algorithm: " + algorithm
                + (algorithm == Algorithm.LEAKY_BUCKET ? ", nodelay: true, burst: %<d}}\n" : "}}\n");
        Running node = start(rules.formatted(100));
        assertThat(node.passes(5, HOME)).isEqualTo(5);
        node.reload(rules.formatted(3));
        assertThat(node.passes(5, HOME)).isZero();
        node.reload(rules.formatted(8) + "# a comment\n");
        assertThat(node.passes(2, HOME)).isEqualTo(2);
        node.reload(rules.formatted(8));
        assertThat(node.passes(5, HOME)).isEqualTo(1);
    }

    @Test
    void aHundredReloadsUnderLoadLoseNoCountAndFailNoRequest() throws Exception {
        String rules = "rules: {%s r: {limit: 50000/h}, cap: {concurrency: 8}}\nlimiters: {l: {limit: 50000/h}}\n";
        Running node = start(rules.formatted(""));
        Limiter limiter = node.weir.limiter("l");
        AtomicInteger sent = new AtomicInteger();
        AtomicInteger taken = new AtomicInteger();
        AtomicInteger reloads = new AtomicInteger();
        int passed = Crowd.count(4, 15_000, i -> {
            if (sent.incrementAndGet() % 600 == 0) {
                synchronized (node) {
                    int n = reloads.incrementAndGet();
                    node.reload(rules.formatted("extra" + n % 7 + ": {limit: " + (100_000 + n) + "/h},"));
                }
            }
            taken.addAndGet(limiter.tryAcquire("k").allowed() ? 1 : 0);
            int status = node.status(HOME);
            assertThat(status).isIn(200, 429);
            return status == 200;
        });

        assertThat(node.desk.getReport().source().reloads()).isEqualTo(100);
        assertThat(passed).isEqualTo(50_000);
        assertThat(taken).hasValue(50_000);
        assertThat(node.rule("r").admitted()).isEqualTo(50_000);
        assertThat(node.rule("r").refused()).isEqualTo(10_000);
        assertThat(node.rule("cap").inFlight()).isZero();
    }

    @Test
    void aFileThatIsWrittenRenamedOrRelinkedIsNoticed() throws Exception {
        Path data = folder.resolve("..data");
        Files.createSymbolicLink(data, Files.createDirectory(folder.resolve("first")));
        Files.createFile(data.resolve("weir.yaml"));
        Files.createSymbolicLink(folder.resolve("weir.yaml"), data.resolve("weir.yaml"));
        Running node = start(limit(1));
        assertThat(node.passes(2, HOME)).isEqualTo(1);

        node.write(limit(2));
        eventually("the written file applies", () -> node.status(HOME) == 200);

        Path second = Files.createDirectory(folder.resolve("second"));
        Files.writeString(second.resolve("weir.yaml"), limit(3));
        Files.move(Files.createSymbolicLink(folder.resolve("..tmp"), second), data, ATOMIC_MOVE);
        eventually("the relinked file applies", () -> node.status(HOME) == 200);

        Files.move(Files.writeString(folder.resolve("new"), limit(4)), node.file, ATOMIC_MOVE);
        eventually("the renamed file applies", () -> node.status(HOME) == 200);
        assertThat(node.status(HOME)).isEqualTo(429);
    }

    @Test
    void aMissingFileIsReportedOnceAndItsReturnEndsTheError() throws Exception {
        Running node = start(limit(1));
        Files.delete(node.file);
        eventually("it is reported", () -> !node.log.isEmpty());
        assertThat(node.desk.getReport().source().error()).contains("no such rules file");
        assertThat(node.passes(2, HOME)).isEqualTo(1);

        node.write(limit(1));
        eventually(
                "the error ends", () -> node.desk.getReport().source().error().isEmpty());
        assertThat(node.log)
                .filteredOn(line -> line.contains("keeps its old rules"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                  | the file is empty
            'rules: {b: {limit: often}}'                        | weir.yaml:1: rules.b.limit
            'rules: [\\n'                                       | not valid YAML
            'secret: x\\nrules: {b: {limit: 99/h}}\\n'          | a change to 'secret' takes a restart
            'store: redis://x\\nrules: {b: {limit: 99/h}}\\n'   | a change to 'store' takes a restart
            'rules: {b: {limit: 900000000/h, algorithm: sliding-log}}\\n' | max-size
            """)
    void aFileThatCannotWorkLeavesTheOldRules(String text, String cause) {
        Running node = start(TWO_RULES);
        assertThatThrownBy(() -> node.reload(text.replace("\\n", "\n")))
                .isInstanceOf(RulesException.class)
                .hasMessageContaining(cause);
        assertThat(node.passes(3, HOME)).isEqualTo(1);
        assertThat(node.log.get(0)).startsWith("Weir keeps its old rules: ").contains(cause);
        assertThat(node.desk.getReport().source().failedReloads()).isEqualTo(1);
    }

    @Test
    void noFirstPartOfAFileWithAnEndMarkIsTakenAndWithoutOneNoneThatStopsWithinALine() {
        for (String whole : new String[] {TWO_RULES + "...\n", TWO_RULES}) {
            Running node = start(whole);
            for (int length = 0; length < whole.length() - 1; length++) {
                String part = whole.substring(0, length);
                if (whole.contains("...") || !part.endsWith("\n")) {
                    assertThatThrownBy(() -> node.reload(part), part).isInstanceOf(RulesException.class);
                }
            }
            node.close();
        }
    }

    @Test
    void aFileThatAnEditorLeavesWithoutALastLineBreakIsTaken() {
        Running node = start(limit(1));
        node.reload(limit(2).strip());
        assertThat(node.passes(3, HOME)).isEqualTo(2);
    }

    @Test
    void aLowerRateDoesNotBringBackUseThatHasDrained() {
        String rules = "rules: {r: {algorithm: token-bucket, limit: %d/min}}\n";
        Running node = start(rules.formatted(1000));
        assertThat(node.passes(1000, HOME)).isEqualTo(1000);
        node.clock.advance(Duration.ofMinutes(10));
        node.reload(rules.formatted(10));
        assertThat(node.passes(20, HOME)).isEqualTo(10);
    }

    @Test
    void theBansOfATrialDoNotBecomeReal() {
        String rules = "trusted-proxies: none\nrules: {r: {mode: %s, limit: %d/h, ban: {first: 1h}}}\n";
        Running node = start(rules.formatted("shadow", 1));
        node.passes(3, HOME);
        assertThat(node.rule("r").banned()).isEqualTo(1);
        node.reload(rules.formatted("enforce", 3));
        assertThat(node.passes(2, HOME)).isEqualTo(2);
    }

    @Test
    void theRefusalsOfATrialAreNotReportedAsReal() {
        String rules = "rules: {r: {mode: %s, limit: 1/h}, other: {match: /other, limit: 1/h}}\n";
        Running node = start(rules.formatted("shadow"));
        node.passes(5, HOME);
        node.passes(2, Call.get("/other"));
        node.reload(rules.formatted("enforce"));
        assertThat(node.rule("r").recentRefused()).isZero();
        assertThat(node.desk.getReport().offenders())
                .extracting(Report.Offender::rule)
                .containsExactly("other");

        node.passes(2, HOME);
        assertThat(node.rule("r").recentRefused()).isEqualTo(2);
    }

    @Test
    void aFullStoreKeepsItsCeilingWhenRulesAreAddedOrRenamed() {
        String rules = "store: {memory: {max-size: 1MB}}\nlimiters: {%s}\n";
        String limiters = "a: {limit: 9/h, algorithm: token-bucket}";
        Running node = start(rules.formatted(limiters));
        for (String name : new String[] {"a", "b", "c"}) {
            if (!name.equals("a")) {
                limiters += ", " + name + ": {limit: 9/h, algorithm: token-bucket}";
                node.reload(rules.formatted(limiters));
            }
            for (int i = 0; i < 50_000; i++) {
                node.weir.limiter(name).tryAcquire("k" + i);
            }
            assertThat(node.desk.getReport().store().bytes()).isBetween(1L << 19, 1L << 20);
        }
        node.reload(rules.formatted(limiters.replace("9/h", "9/day")));
        for (int i = 0; i < 50_000; i++) {
            node.weir.limiter("a").tryAcquire("k" + i);
        }
        assertThat(node.desk.getReport().store().bytes()).isLessThanOrEqualTo(1L << 20);
    }

    @Test
    void aRuleThatIsDroppedByMistakeComesBackWithItsCounts() {
        Running node = start(limit(2));
        assertThat(node.passes(1, HOME)).isEqualTo(1);
        node.reload("rules: {other: {limit: 9/h}}\n");
        node.reload(limit(2));
        assertThat(node.passes(3, HOME)).isEqualTo(1);
    }

    @Test
    void theMemoryOfRemovedRulesIsFreedEvenUnderARequestThatStillHasOne() {
        Running node = start("rules: {old: {limit: 9/day, success: {location: /home}}}\n");
        long bytes = node.desk.getReport().store().bytes();
        Visit slow = node.weir.gate().open(HOME);
        assertThat(slow.await(HOME)).isInstanceOf(Verdict.Pass.class);
        for (int i = 0; i < 30; i++) {
            node.reload("rules: {r" + i + ": {limit: 9/day}}\n");
            node.clock.advance(Duration.ofMinutes(11));
        }
        assertThat(node.desk.getReport().store().bytes()).isLessThanOrEqualTo(bytes);
        slow.complete(new Running.Answered(401));
        assertThat(node.desk.getReport().rules()).hasSize(1);
    }

    @Test
    void workInFlightCountsAgainstAChangedCap() {
        String rules = "rules: {r: {concurrency: {max: %d, queue: 0}}}\n";
        Running node = start(rules.formatted(3));
        Visit[] working = {node.weir.gate().open(HOME), node.weir.gate().open(HOME)};
        for (Visit visit : working) {
            visit.await(HOME);
        }
        node.reload(rules.formatted(2));
        assertThat(node.status(HOME)).isEqualTo(429);
        assertThat(node.rule("r").inFlight()).isEqualTo(2);
        working[0].complete(new Running.Answered(200));
        assertThat(node.status(HOME)).isEqualTo(200);
    }

    @Test
    void aRequestThatWaitsAcrossAReloadGetsItsTurn() {
        String rules = "rules: {r: {concurrency: {max: 1, wait: %dmin}}}\n";
        Running node = start(rules.formatted(1));
        Visit first = node.weir.gate().open(HOME);
        first.await(HOME);
        CompletableFuture<Verdict> second = node.weir.gate().open(HOME).decide(HOME, (task, micros) -> {});
        node.reload(rules.formatted(2));
        assertThat(second).isNotDone();
        first.complete(new Running.Answered(200));
        assertThat(second.join()).isInstanceOf(Verdict.Pass.class);
        assertThat(node.rule("r").delayed()).isEqualTo(1);
    }

    @Test
    void anAdapterKeepsOutRulesThatItCannotServe() {
        Running node = start(limit(1));
        node.weir.gate().require(demands -> {
            if (!demands.rulesThatNeed(Identity.Fact.USER).isEmpty()) {
                throw new RulesException("no users here");
            }
        });
        assertThatThrownBy(() -> node.reload("rules: {r: {by: user, limit: 9/h}}\n"))
                .hasMessage("no users here");
        assertThat(node.passes(2, HOME)).isEqualTo(1);
    }

    @Test
    void aLimiterThatTheApplicationHoldsFollowsTheFileAndCannotBeRemoved() {
        Running node = start("limiters: {sms: {limit: 1/h}}\n");
        Limiter sms = node.weir.limiter("sms");
        sms.tryAcquire("a");
        node.reload("limiters: {sms: {limit: 5/h}}\n");
        assertThat(sms.peek("a").remaining()).isEqualTo(4);
        assertThatThrownBy(() -> node.reload(limit(1))).hasMessageContaining("uses the limiter 'sms'");
    }

    @Test
    void aWrongCacheStoreStopsTheStartEvenIfNoRuleCachesYet() {
        assertThatThrownBy(() -> start("cache-store: reddis\n" + limit(1))).hasMessageContaining("unknown store");
    }

    @Test
    void closingLeavesNoBean() {
        int before = Running.beans().size();
        start(limit(1)).close();
        assertThat(Running.beans()).hasSize(before);
    }
}
