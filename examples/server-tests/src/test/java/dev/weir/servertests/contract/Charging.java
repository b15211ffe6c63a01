package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a request costs, under several rules at once. */
public interface Charging extends Group {

    @Test
    @Rules("""
            each: {match: /probe/fair, limit: 1/h}
            overall: {match: /probe/fair, by: global, limit: 10/h}
            """)
    default void aRefusedRequestDrainsNoOtherLimit() {
        assertThat(client().statuses(20, "/probe/fair")).containsOnlyOnce(200);
        assertThat(Stream.generate(() -> client().get("/probe/fair").status()).limit(10))
                .containsExactly(200, 200, 200, 200, 200, 200, 200, 200, 200, 429);
    }

    @Test
    @Rules("parallel: {match: /probe/parallel, limit: 5/h}")
    default void simultaneousRequestsAreCountedExactly() {
        Client client = client();
        List<CompletableFuture<Answer>> answers = Stream.generate(() -> client.getLater("/probe/parallel"))
                .limit(50)
                .toList();
        List<Integer> statuses =
                answers.stream().map(answer -> answer.join().status()).toList();
        assertThat(statuses)
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(5);
    }

    @Test
    @Rules("costly: {match: /probe/costly, cost: 2, limit: 5/h}")
    default void aRequestCanCostSeveralPermits() {
        assertThat(client().statuses(3, "/probe/costly")).containsExactly(200, 200, 429);
    }

    @Test
    @Rules("trial: {match: /probe/two/trial, mode: shadow, limit: 1/h}")
    default void aShadowRuleReportsAndChangesNothing() throws Exception {
        Client client = client();
        assertThat(client.get(TWO + "/trial").remaining()).isEqualTo("1");
        assertThat(client.statuses(2, TWO + "/trial")).containsExactly(200, 429);
        server().awaitLog("weir shadow-refused address=" + client.address() + " rule=trial");
    }

    @Test
    default void preflightsDoNotHalveTheQuota() {
        Client page = client().with("Origin", "https://app.example");
        for (int expected : List.of(200, 200, 429)) {
            assertThat(page.with("Access-Control-Request-Method", "PUT")
                            .send("OPTIONS", TWO)
                            .status())
                    .isEqualTo(200);
            assertThat(page.send("PUT", TWO).status()).isEqualTo(expected);
        }
    }

    @Test
    @Rules("closed-to-scripts: {match: /probe/closed-to-scripts, closed: true}")
    default void aScriptCanReadThatARouteIsClosed() {
        Client page = client().with("Origin", "https://app.example");
        String path = "/probe/closed-to-scripts";
        Answer preflight = page.with("Access-Control-Request-Method", "PUT").send("OPTIONS", path);
        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.header("Access-Control-Allow-Methods")).isEqualTo("PUT");
        assertThat(page.send("PUT", path).status()).isEqualTo(503);
    }

    @Test
    default void preflightsAreNoWayRoundTheLimit() {
        Client page = client().with("Origin", "https://app.example").with("Access-Control-Request-Method", "PUT");
        assertThat(Stream.generate(() -> page.send("OPTIONS", TWO).status()).limit(21))
                .endsWith(200, 429);
    }
}
