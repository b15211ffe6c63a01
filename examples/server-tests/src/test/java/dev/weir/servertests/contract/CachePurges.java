package dev.weir.servertests.contract;

import static dev.weir.servertests.contract.Caching.CACHED;
import static dev.weir.servertests.contract.Caching.OPTIONS;
import static dev.weir.servertests.contract.Caching.fill;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Runs;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dropping stored responses. Whoever has the answer to a change must not be shown what it replaced. */
public interface CachePurges extends Group {

    @ParameterizedTest
    @CsvSource({"POST, status=200", "PUT, status=201&sized", "DELETE, async=original", "PATCH, redirect"})
    default void aSuccessfulUnsafeRequestDropsItsUrl(String method, String outcome) {
        String url = CACHED + "/changed-" + method;
        fill(client(), url);
        fill(client(), url + "?other");
        assertThat(client().with(OPTIONS, "status=422").send(method, url).status())
                .isEqualTo(422);
        assertThat(client().get(url).body()).isEqualTo("run 1");
        assertThat(client().with(OPTIONS, outcome).send(method, url).status()).isLessThan(400);
        assertThat(client().get(url).body()).isEqualTo("run 5");
        assertThat(client().get(url + "?other").body()).isEqualTo("run 2");
    }

    @Test
    default void anyResponseCanDropATag() throws Exception {
        String first = CACHED + "/tagged-1?header=Cache-Tag:orders,order-1";
        String second = CACHED + "/tagged-2?header=Cache-Tag:orders,order-2";
        fill(client(), first);
        fill(client(), second);
        client().send("POST", "/work/unruled?header=Cache-Purge:order-1");
        assertThat(client().get(first).body()).isEqualTo("run 2");
        assertThat(client().get(second).body()).isEqualTo("run 1");
        client().get("/work/unruled?async=original&header=Cache-Purge:orders");
        // Weir purges (again) when the request ends, which may follow the response and drop a newer copy too.
        Await.until("the tag is dropped", () -> client().get(second).body().equals("run 2"));
    }

    @Test
    default void aChangeVoidsAFillThatIsUnderWay() throws Exception {
        try (Runs runs = runs(CACHED + "/overtaken")) {
            CompletableFuture<Answer> slow = client().with(OPTIONS, "hold").getLater(runs.path());
            runs.await(1);
            assertThat(client().send("POST", runs.path()).body()).isEqualTo("run 2");
            runs.release();
            assertThat(slow.join().body()).isEqualTo("run 1");
            assertThat(client().get(runs.path()).body()).isEqualTo("run 3");
        }
    }
}
