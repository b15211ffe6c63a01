package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkTest {
    private final List<Runnable> timers = new ArrayList<>();

    @Test
    void theQueueIsShortAndFair() {
        Site site = new Site("rules: {r: {concurrency: {max: 2, queue: 2, wait: 3s}}}");
        Visit first = site.begin(Call.get("/"));
        site.begin(Call.get("/").from("192.0.2.1"));
        List<CompletableFuture<Verdict>> waiting = IntStream.range(0, 3)
                .mapToObj(i -> later(site.gate.open(Call.get("/"))))
                .toList();

        assertThat(header(waiting.get(2).getNow(null), "Retry-After")).isEqualTo("3");
        first.complete(Ending.OK);
        first.complete(Ending.OK);
        assertThat(waiting.get(0).getNow(null)).isInstanceOf(Verdict.Pass.class);
        assertThat(waiting.get(1)).isNotDone();
        timers.forEach(Runnable::run);
        assertThat(Site.status(waiting.get(1).join())).isEqualTo(429);
    }

    @Test
    void aRequestThatEndsWhileItWaitsPassesItsTurnOn() {
        Site site = new Site("rules: {r: {concurrency: 1}}");
        Visit first = site.begin(Call.get("/"));
        Visit aborted = site.gate.open(Call.get("/"));
        CompletableFuture<Verdict> verdict = later(aborted);

        aborted.complete(Ending.OK);
        first.complete(Ending.OK);

        assertThat(verdict.join()).isInstanceOf(Verdict.Refusal.class);
        site.begin(Call.get("/"));
    }

    @Test
    void aCapCanBeForEachKeyAndARefusalGivesBackTheRate() {
        Site site = new Site("rules: {r: {limit: 2/h, concurrency: {max: 1, queue: 0, by: ip}}}");
        Visit first = site.begin(Call.get("/"));

        assertThat(site.passes(5, Call.get("/"))).isZero();
        site.begin(Call.get("/").from("192.0.2.1"));
        first.complete(Ending.OK);
        site.begin(Call.get("/"));
    }

    @Test
    void neverMoreThanTheCapAreAtWorkAndEveryPermitComesBack() throws Exception {
        Site site = new Site("rules: {r: {concurrency: {max: 3, queue: 8, wait: 1ms}}}");
        AtomicInteger atWork = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();

        Crowd.count(16, 2000, i -> {
            Visit visit = site.gate.open(Call.get("/"));
            if (visit.await(null) instanceof Verdict.Pass) {
                most.accumulateAndGet(atWork.incrementAndGet(), Math::max);
                atWork.decrementAndGet();
            }
            visit.complete(Ending.OK);
            return true;
        });

        assertThat(most.get()).isBetween(1, 3);
        assertThat(site.passes(9, Call.get("/"))).isEqualTo(3);
    }

    @Test
    void aClientThatSpendsItsBudgetIsRefusedWhileACheapOneIsNot() {
        Site site = new Site("rules: {r: {budget: 10s/min}}");

        for (int i = 0; i < 10; i++) {
            work(site, Call.get("/"), 1000);
        }
        assertThat(site.status(Call.get("/"))).isEqualTo(429);
        for (int i = 0; i < 2000; i++) {
            work(site, Call.get("/").from("192.0.2.1"), 2);
        }
        site.clock.advance(Duration.ofMinutes(1));
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void workInFlightCountsAgainstTheBudget() {
        Site site = new Site("max-waiting: 0\nrules: {r: {budget: 10s/min}}");

        assertThat(site.passes(100, Call.get("/"))).isEqualTo(4);
        work(site, Call.get("/").from("192.0.2.1"), 1000);
        assertThat(site.passes(100, Call.get("/").from("192.0.2.2"))).isEqualTo(10);
    }

    @Test
    void theApplicationCanReportACost() {
        Site site = new Site("rules: {r: {budget: 10s/min}}");

        site.serve(Call.get("/"), Ending.with("dev.weir.cost", Duration.ofSeconds(6)));
        site.serve(Call.get("/"), Ending.with("dev.weir.cost", 3999));
        assertThat(Site.status(site.serve(Call.get("/"), Ending.with("dev.weir.cost", 1))))
                .isEqualTo(200);
        assertThat(site.status(Call.get("/"))).isEqualTo(429);
    }

    @Test
    void aClosedRouteAnswers503AndChargesNothing() {
        Site site = new Site("rules: {all: {limit: 1/h}, shut: {match: /reports/**, closed: true}}");

        Verdict verdict = site.send(Call.get("/reports/sales"));

        assertThat(Site.status(verdict)).isEqualTo(503);
        assertThat(header(verdict, "Retry-After")).isEqualTo("60");
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void aLongQueueOfRequestsThatHaveGoneLosesNoPermit() {
        Site site = new Site("rules: {r: {concurrency: {max: 1, queue: 5000}}}");
        Visit first = site.begin(Call.get("/"));
        for (int i = 0; i < 5000; i++) {
            Visit gone = site.gate.open(Call.get("/"));
            assertThat(later(gone)).isNotDone();
            gone.complete(Ending.OK);
        }

        first.complete(Ending.OK);

        site.begin(Call.get("/"));
    }

    @Test
    void requestsThatQueueForOneRouteTakeNoneOfTheSitesCap() {
        Site site = new Site("""
                rules:
                  site: {concurrency: {max: 5, queue: 0}}
                  reports: {match: /reports, concurrency: {max: 3, queue: 10}}""");

        assertThat(IntStream.range(0, 10).mapToObj(i -> later(site.gate.open(Call.get("/reports")))))
                .filteredOn(CompletableFuture::isDone)
                .hasSize(3);
        site.begin(Call.get("/"));
    }

    @Test
    void aLoginIsCappedBeforeAuthenticationEvenIfAnotherRuleWaitsForIt() {
        Site site = new Site("""
                rules:
                  site: {by: user | ip, limit: 100/min}
                  hashing: {match: POST /j_security_check, concurrency: {max: 1, queue: 0}}""");

        assertThat(IntStream.range(0, 2)
                        .map(i -> Site.status(site.gate
                                .open(new Call("POST /j_security_check"))
                                .await(null))))
                .containsExactly(200, 429);
    }

    @Test
    void aRulesKeyIsTheCapsIfNothingElseCountsByIt() {
        Site site = new Site("rules: {r: {by: ip, concurrency: {max: 1, queue: 0}}}");

        assertThat(site.statuses(Call.get("/"), Call.get("/"), Call.get("/").from("192.0.2.1")))
                .containsExactly(200, 429, 200);
    }

    @Test
    void aClientThatWaitsForItsBudgetLeavesSeatsForOthers() {
        Site site = new Site("rules: {r: {budget: 10s/min}}");

        assertThat(IntStream.range(0, 3000).mapToObj(i -> later(site.gate.open(Call.get("/")))))
                .filteredOn(verdict -> !verdict.isDone())
                .hasSize(1000);
    }

    private CompletableFuture<Verdict> later(Visit visit) {
        return visit.decide(null, (task, micros) -> timers.add(task));
    }

    private static void work(Site site, Call call, long millis) {
        Visit visit = site.begin(call);
        site.clock.advance(Duration.ofMillis(millis));
        visit.complete(Ending.OK);
    }
}
