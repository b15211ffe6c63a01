package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Runs;
import dev.weir.servertests.harness.Stalls;
import dev.weir.servertests.harness.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Concurrency caps, time budgets and closed routes. */
public interface Work extends Group {

    /** Shows that exactly two permits are free, or soon will be: none is lost, and none came back twice. */
    private void assertTwoPermits(String path) throws Exception {
        List<CompletableFuture<Answer>> held = new ArrayList<>();
        try (Runs runs = runs(path)) {
            Await.until("two requests are at work", () -> {
                held.removeIf(CompletableFuture::isDone);
                if (held.size() < 2) {
                    held.add(client().getLater(path + "?hold"));
                }
                return runs.count() == 2;
            });
            assertThat(client().get(path).status()).isEqualTo(429);
        }
        assertThat(new Crowd(held).statuses()).containsExactly(200, 200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "original", "wrapped", "dispatch"})
    @Rules("""
            permits: {match: "/work/permits/{test}/*", concurrency: {max: 2, queue: 0, by: "path:test"}}
            """)
    default void aPermitIsHeldUntilTheWorkEnds(String async) throws Exception {
        String test = "/work/permits/held-" + async;
        try (Runs runs = runs(test + "/first")) {
            Crowd working = Crowd.of(2, i -> client().getLater(runs.path() + "?hold&async=" + async));
            runs.await(2);
            Answer refusal = client().get(runs.path());
            assertThat(refusal.status()).isEqualTo(429);
            assertThat(refusal.headers()).containsKey("Retry-After");
            runs.release();
            assertThat(working.statuses()).containsOnly(200);
        }
        assertTwoPermits(test + "/after");
    }

    @ParameterizedTest
    @CsvSource({
        "thrown, throw, 500",
        "error, error=409, 409",
        "late, async=timeout, 500",
        "again, async=dispatch&throw, 500"
    })
    default void aPermitComesBackOnceAfterAFailure(String name, String failure, int status) throws Exception {
        String test = "/work/permits/" + name;
        assertThat(client().statuses(2, test + "/first?" + failure)).containsOnly(status);
        assertTwoPermits(test + "/after");
    }

    /** A task writes too little to fail, or Tomcat could fail the next request with it. {@code AbortsIT} has that. */
    @ParameterizedTest
    @CsvSource({"no, 20000", "dispatch, 20000", "original, 0"})
    default void aPermitOutlastsAClientThatLeaves(String async, int lines) throws Exception {
        String test = "/work/permits/left-" + async;
        try (Runs runs = runs(test + "/first")) {
            for (int i = 1; i <= 2; i++) {
                Wire leaving = new Wire(client(), "GET", runs.path() + "?hold&lines=" + lines + "&async=" + async);
                try (leaving) {
                    runs.await(i);
                }
            }
            assertThat(client().statuses(10, runs.path())).containsOnly(429);
        }
        assertTwoPermits(test + "/after");
    }

    @Test
    @Rules("queued: {match: /work/queued, concurrency: {max: 1, queue: 2, wait: 1min}}")
    default void theQueueTakesSoManyAndServesThemLater() throws Exception {
        try (Runs runs = runs("/work/queued")) {
            CompletableFuture<Answer> first = client().getLater("/work/queued?hold");
            runs.await(1);
            Crowd others = Crowd.of(5, i -> client().getLater("/work/queued"));
            Await.until("three are refused", () -> others.answered() >= 3);
            assertThat(runs.count()).isEqualTo(1);
            runs.release();
            assertThat(first.join().status()).isEqualTo(200);
            assertThat(others.statuses()).containsExactlyInAnyOrder(200, 200, 429, 429, 429);
        }
    }

    @Test
    @Rules("impatient: {match: /work/impatient, concurrency: {max: 1, wait: 200ms}}")
    default void aQueuedRequestIsRefusedWhenItsWaitIsOver() throws Exception {
        try (Runs runs = runs("/work/impatient")) {
            CompletableFuture<Answer> first = client().getLater("/work/impatient?hold");
            runs.await(1);
            long start = System.nanoTime();
            assertThat(client().get("/work/impatient").status()).isEqualTo(429);
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
            runs.release();
            assertThat(first.join().status()).isEqualTo(200);
        }
    }

    /** The charge may follow the response. Asking costs nothing, so it can't be what spends the budget. */
    private static void awaitSpent(Client client, String path) throws Exception {
        Await.until("the budget is spent", () -> client.get(path + "?cost=0").status() == 429);
    }

    @Test
    @Rules("measured: {match: /work/measured, budget: 2s/h}")
    default void slowRequestsSpendABudgetAndManyCheapOnesDoNot() throws Exception {
        Client greedy = client();
        List<String> styles = List.of("no", "original", "dispatch");
        assertThat(Crowd.of(3, i -> greedy.getLater("/work/measured?busy=700&async=" + styles.get(i)))
                        .statuses())
                .containsOnly(200);
        awaitSpent(greedy, "/work/measured");
        // A request that is caught in a stall is not cheap.
        Stalls.repeatIfSlowerThan(Duration.ofSeconds(2), round -> assertCheapOnesPass());
    }

    private void assertCheapOnesPass() {
        assertThat(client().statuses(20, "/work/measured")).containsOnly(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "original"})
    @Rules("reported: {match: /work/reported, budget: 10min/day}")
    default void aReportedCostReplacesTheMeasuredOne(String async) throws Exception {
        Client client = client();
        assertThat(client.statuses(2, "/work/reported?cost=301000&async=" + async))
                .containsOnly(200);
        awaitSpent(client, "/work/reported");
        assertThat(client().statuses(20, "/work/reported?cost=1000")).containsOnly(200);
    }

    @Test
    @Rules("closed: {match: /work/closed, closed: true}")
    default void aClosedRouteIsOpenOnlyToAllowedAddresses() {
        Answer answer = client().get("/work/closed");
        assertThat(answer.status()).isEqualTo(503);
        assertThat(answer.header("Retry-After")).isEqualTo("60");
        assertThat(client().from("192.0.2.10").get("/work/closed").body()).isEqualTo("run 1");
    }
}
