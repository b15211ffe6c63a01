package dev.weir.servertests.contract;

import static dev.weir.servertests.contract.Caching.CACHED;
import static dev.weir.servertests.contract.Caching.OPTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Arrivals;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simultaneous misses, refreshes, and fills that fail. */
public interface CacheFills extends Group {

    @ParameterizedTest
    @ValueSource(strings = {"no", "original"})
    @Rules("arrivals: {match: [/work/cached/*, /probe/arrivals], limit: 100000/h}")
    default void simultaneousMissesRunTheApplicationOnce(String async) throws Exception {
        Client client = client();
        try (Runs runs = runs(CACHED + "/together-" + async)) {
            Crowd crowd = Crowd.of(1 + MAX_WAITING, i -> client.getLater(runs.path() + "?hold&async=" + async));
            runs.await(1);
            new Arrivals(client).await(1 + MAX_WAITING);
            runs.release();
            assertThat(crowd.answers()).extracting(Answer::body).containsOnly("run 1");
            assertThat(runs.count()).isEqualTo(1);
        }
    }

    @Test
    @Rules("""
            stale:
              match: GET /work/stale
              cache: {ttl: 1s, stale: 1h, for: everyone, wait: 1min, ignore-headers: [X-Probe-Options]}
            """)
    default void aStaleCopyStandsInForAFailureAndDuringARefresh() throws Exception {
        String url = "/work/stale";
        assertThat(client().get(url).body()).isEqualTo("run 1");
        for (String failure : List.of(
                "status=500",
                "error=503",
                "throw",
                "break",
                "status=500&flush",
                "status=500&async=original",
                "async=timeout")) {
            Client client = client().with(OPTIONS, failure + "&header=X-Failed:yes");
            int before = runs(url).count();
            Await.until("a refresh is tried", () -> {
                Answer answer = client.get(url);
                assertThat(answer.status()).as(failure).isEqualTo(200);
                assertThat(answer.body()).as(failure).isEqualTo("run 1");
                assertThat(answer.headers()).as(failure).doesNotContainKey("X-Failed");
                return answer.header("Cache-Status").contains("fwd=stale");
            });
            assertThat(runs(url).count()).isGreaterThan(before);
        }
        try (Runs runs = runs(url)) {
            int before = runs.count();
            Client refresher = client().with(OPTIONS, "hold");
            List<CompletableFuture<Answer>> tries = new ArrayList<>();
            Await.until("a refresh is under way", () -> {
                tries.removeIf(CompletableFuture::isDone);
                if (tries.isEmpty()) {
                    tries.add(refresher.getLater(url));
                }
                return runs.count() > before;
            });
            Answer meanwhile = client().get(url);
            assertThat(meanwhile.body()).isEqualTo("run 1");
            assertThat(meanwhile.header("Cache-Status")).contains("refreshing");
            runs.release();
            assertThat(new Crowd(tries).answers()).extracting(Answer::body).contains("run " + (before + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"break", "flush&break", "lines=9000&break", "async=timeout", "async=dispatch&flush&break"})
    default void aResponseThatBrokeOffIsNotStored(String failure) {
        String url = CACHED + "/broken?test=" + failure.hashCode();
        // The container may cut the connection, which fails the request.
        client().with(OPTIONS, failure).getLater(url).exceptionally(cut -> null).join();
        int failed = runs(CACHED + "/broken").count();
        assertThat(client().get(url).body()).isEqualTo("run " + (failed + 1));
    }
}
