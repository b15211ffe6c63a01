package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Runs;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a client gets from the cache. The probe answers "run N", so a body tells which run made it. */
public interface Caching extends Group {
    /** Any path under this is cached for everyone. */
    String CACHED = "/work/cached";

    /** Changes what the probe does, and not the cache's key. */
    String OPTIONS = "X-Probe-Options";

    /** Returns a hit. The request right behind a miss may still count as having waited for it. */
    static Answer fill(Client client, String url) {
        Answer miss = client.get(url);
        assertThat(miss.header("Cache-Status")).contains("miss");
        assertThat(client.get(url).body()).isEqualTo(miss.body());
        Answer hit = client.get(url);
        assertThat(hit.header("Cache-Status")).startsWith("Weir; hit");
        assertThat(hit.body()).isEqualTo(miss.body());
        return hit;
    }

    @Test
    @Rules("""
            cached:
              match: GET /work/cached/*
              cache: {ttl: 1h, for: everyone, wait: 1min, ignore-headers: [X-Probe-Options], ignore-cookies: [theme]}
            """)
    default void aHitIsTheStoredResponseWithItsAge() throws Exception {
        String url = CACHED + "/plain?header=X-Kept:a&header=X-Kept:b";
        Answer miss = client().get(url);
        assertThat(miss.header("Cache-Status")).startsWith("Weir; fwd=uri-miss");
        Await.until(
                "the copy has aged",
                () -> !"0".equals(client().get(url).headers().getOrDefault("Age", "0")));
        Answer hit = client().with("Cache-Control", "no-cache").get(url);
        assertThat(hit.header("Cache-Status")).matches("Weir; hit; ttl=3\\d\\d\\d");
        assertThat(hit.header("Content-Type")).isEqualToIgnoringCase(miss.header("Content-Type"));
        assertThat(List.of(miss, hit)).allSatisfy(answer -> {
            assertThat(answer.status()).isEqualTo(200);
            assertThat(answer.body()).isEqualTo("run 1");
            assertThat(answer.header("X-Kept")).isEqualTo("a, b");
            assertThat(answer.header("X-Probe-Filtered")).isEqualTo("yes");
            assertThat(answer.header("Cache-Control")).contains("max-age=3600");
        });
    }

    @Test
    default void theQueryAndTheHostArePartOfTheKey() {
        String path = CACHED + "/keyed";
        assertThat(fill(client(), path + "?a=1").body()).isEqualTo("run 1");
        assertThat(fill(client(), path + "?a=2").body()).isEqualTo("run 2");
        assertThat(Stream.of("a.example", "b.example", "a.example:81", "a.example")
                        .map(host ->
                                client().with("Host", host).get(path + "?a=1").body()))
                .containsExactly("run 3", "run 4", "run 5", "run 3");
    }

    @Test
    default void aConditionalRequestGets304() {
        String url = CACHED + "/conditional";
        String date = "Tue, 01 Jan 2019 00:00:00 GMT";
        Answer hit = fill(client().with(OPTIONS, "header=Last-Modified:" + date), url);
        assertThat(List.of(
                        client().with("If-None-Match", hit.header("ETag")).get(url),
                        client().with("If-Modified-Since", date).get(url)))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(304);
                    assertThat(answer.body()).isEmpty();
                });
        assertThat(client().with("If-None-Match", "\"other\"").get(url).body()).isEqualTo("run 1");
    }

    @Test
    default void headIsAnsweredFromAGetAndNeverEmptiesOne() throws Exception {
        fill(client(), CACHED + "/get-first");
        Answer head = client().raw("HEAD " + CACHED + "/get-first HTTP/1.0");
        assertThat(head.status()).isEqualTo(200);
        assertThat(head.body()).isEmpty();
        assertThat(client().send("HEAD", CACHED + "/get-first").headers())
                .containsEntry("Content-Length", "5")
                .hasEntrySatisfying("Cache-Status", status -> assertThat(status).contains("hit"));

        assertThat(client().send("HEAD", CACHED + "/head-first").status()).isEqualTo(200);
        assertThat(client().get(CACHED + "/head-first").body()).startsWith("run ");
    }

    @Test
    default void eachVariantHasItsOwnCopy() {
        String url = CACHED + "/varied?header=Vary:Accept-Language";
        assertThat(Stream.of("de", "fr", "de", "fr")
                        .map(language -> client().with("Accept-Language", language)
                                .get(url)
                                .body()))
                .containsExactly("run 1", "run 2", "run 1", "run 2");
    }

    @Test
    @Rules("cached-file: {match: GET /index.html, cache: {ttl: 1h, for: everyone}}")
    default void aStaticFileIsStoredWholeEvenForARange() {
        String url = "/index.html?ranged";
        String whole = client().with("Cookie", "a=b").get(url).body();
        Client ranged = client().with("Range", "bytes=1-3");
        assertThat(ranged.get(url).body()).isEqualTo(whole);
        assertThat(client().get(url).body()).isEqualTo(whole);
        Answer part = ranged.get(url);
        assertThat(part.status()).isEqualTo(206);
        assertThat(part.body()).isEqualTo(whole.substring(1, 4));
        assertThat(part.header("Cache-Status")).contains("hit");
    }

    @Test
    @Rules("""
            cached-limited:
              match: GET /work/limited
              limit: 4/h
              concurrency: {max: 1, queue: 1, wait: 1min}
              cache: {ttl: 1h, for: everyone}
            """)
    default void aHitCountsAgainstTheLimitAndTakesNoPermit() throws Exception {
        Client client = client();
        assertThat(fill(client, "/work/limited").remaining()).isEqualTo("1");
        try (Runs runs = runs("/work/limited")) {
            CompletableFuture<Answer> working = client().getLater("/work/limited?hold");
            runs.await(2);
            assertThat(client.statuses(2, "/work/limited")).containsExactly(200, 429);
            runs.release();
            assertThat(working.join().body()).isEqualTo("run 2");
        }
    }
}
