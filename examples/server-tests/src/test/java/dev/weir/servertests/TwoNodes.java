package dev.weir.servertests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.contract.Caching;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Arrivals;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Build;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Runs;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Tomcat and a Jetty, each in a process of its own, share one store and act as one server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class TwoNodes {
    private static final int LIMIT = 1000;
    private static final int CLIENTS = 64;
    private static final int REQUESTS_EACH = 20;
    private static final int MISSES = 200;

    /** Renewed after each third, so a live node keeps its permits through a stall of 5 s. */
    private static final Duration LEASE = Duration.ofSeconds(8);

    /** The store has all the time that it needs, and no server may count by itself, so only sharing is tested. */
    private static final String RULES = """
            store: {%s, timeout: 1min}
            cache-store: {%s, timeout: 1min}
            on-failure: refuse
            trusted-proxies: [127.0.0.1]
            max-waiting: 120
            rules:
              joined: {match: /probe/joined, limit: 1/h}
              a: {match: /probe/sliding-window, by: global, limit: 1000/year}
              b: {match: /probe/sliding-log, by: global, limit: 1000/year, algorithm: sliding-log}
              c: {match: /probe/fixed-window, by: global, limit: 1000/year, algorithm: fixed-window}
              d: {match: /probe/token-bucket, by: global, limit: 1000/year, algorithm: token-bucket, burst: 1000}
              e:
                match: /probe/leaky-bucket
                by: global
                limit: 1000/year
                algorithm: leaky-bucket
                burst: 1000
                nodelay: true
              login: {match: POST /sign-in/*, login: {account: "field:account"}, success: {location: /probe/home}}
              held: {match: /work/held, concurrency: {max: 3, wait: 200ms}}
              busy: {match: /work/busy, concurrency: {max: 3, queue: 50, wait: 1min}}
              leased: {match: /work/leased/*, concurrency: {max: 3, wait: 100ms, lease: %ds}}
              cached: {match: GET /work/cached/*, cache: {ttl: 1h, for: everyone, wait: 1min}}
              arrivals: {match: [/work/cached/*, /probe/arrivals], limit: 100000/h}
            """;

    @AutoClose
    private Server tomcat;

    @AutoClose
    private Server jetty;

    /** The settings inside {@code store} for node 0 or 1. */
    abstract String store(int node);

    abstract String cacheStore(int node);

    private String rules(int node) {
        return RULES.formatted(store(node), cacheStore(node), LEASE.toSeconds());
    }

    final void start() throws Exception {
        tomcat = new Tomcat("11").withValve("Engine", rules(0));
        // In the valve, each request that waits for a fill has a thread.
        Build.edit(
                tomcat.base().resolve("conf/server.xml"), "maxThreads=\"" + Tomcat.WORKERS, "maxThreads=\"" + MISSES);
        jetty = new Jetty("12.1", "ee11").withModule(rules(1));
        tomcat.start();
        jetty.start();
        Await.until("the servers share a counter", () -> {
            Client client = Client.of(tomcat);
            return at(0, client).get("/probe/joined").status() == 200
                    && at(1, client).get("/probe/joined").status() == 429;
        });
    }

    /** As a load balancer would send a client: to the Tomcat for an even number, and else to the Jetty. */
    private Client at(int number, Client client) {
        return new Client((number % 2 == 0 ? tomcat : jetty).port(), client.headers()).with("Host", "shop.example");
    }

    private Client at(int number) {
        return at(number, Client.of(tomcat));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sliding-window", "sliding-log", "fixed-window", "token-bucket", "leaky-bucket"})
    void oneLimitIsExact(String algorithm) throws Exception {
        List<Integer> statuses = flood("/probe/" + algorithm);
        assertThat(Set.copyOf(statuses)).containsOnly(200, 429);
        assertThat(Collections.frequency(statuses, 200)).isEqualTo(LIMIT);
    }

    @Test
    void eachServerHasWeirsLinesInItsLog() throws Exception {
        tomcat.awaitLog("Weir applies the rules");
        jetty.awaitLog("Weir applies the rules");
    }

    private List<Integer> flood(String path) throws Exception {
        List<Callable<List<Integer>>> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            Client client = at(i);
            clients.add(() -> client.statuses(REQUESTS_EACH, path));
        }
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try {
            List<Integer> statuses = new ArrayList<>();
            for (Future<List<Integer>> client : threads.invokeAll(clients)) {
                statuses.addAll(client.get());
            }
            return statuses;
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void ofFiftyWrongPasswordsAtOnceFiveReachTheApplication() throws Exception {
        Client guesser = at(0);
        try (Runs runs = new Runs("/sign-in/burst", tomcat, jetty)) {
            Crowd guesses =
                    Crowd.of(50, i -> at(i, guesser).postLater(runs.path() + "?hold", "account=bob&password=" + i));
            runs.await(5);
            runs.release();
            assertThat(guesses.statuses()).containsOnly(200, 429);
            assertThat(runs.count()).isEqualTo(5);
        }
    }

    @Test
    void whileThreeAreAtWorkBothNodesRefuse() throws Exception {
        try (Runs runs = new Runs("/work/held", tomcat, jetty)) {
            Crowd crowd = Crowd.of(20, i -> at(i).getLater("/work/held?hold"));
            crowd.awaitAnsweredOrIn(runs);
            assertThat(runs.count()).isEqualTo(3);
            runs.release();
            assertThat(crowd.statuses())
                    .containsOnly(200, 429)
                    .filteredOn(status -> status == 200)
                    .hasSize(3);
        }
    }

    @Test
    void asPermitsChangeHandsThereAreNeverFourAtOnce() {
        List<Answer> answers =
                Crowd.of(60, i -> at(i).getLater("/work/busy?busy=40")).answers();
        assertThat(answers).extracting(Answer::status).containsOnly(200);
        List<List<Instant>> spans = answers.stream()
                .map(answer -> Stream.of(answer.header("X-Probe-Busy").split(" "))
                        .map(Instant::parse)
                        .toList())
                .toList();
        assertThat(spans.stream()
                        .mapToLong(span -> atWork(spans, span.get(0)))
                        .max()
                        .orElseThrow())
                .isBetween(2L, 3L);
    }

    private static long atWork(List<List<Instant>> spans, Instant time) {
        return spans.stream()
                .filter(span -> !span.get(0).isAfter(time) && span.get(1).isAfter(time))
                .count();
    }

    @Test
    void twoHundredSimultaneousMissesRunTheApplicationOnce() throws Exception {
        awaitSharedCache();
        Client client = at(0);
        try (Runs runs = new Runs("/work/cached/report", tomcat, jetty)) {
            Crowd crowd = Crowd.of(MISSES, i -> at(i, client).getLater(runs.path() + "?hold"));
            runs.await(1);
            new Arrivals(client).await(MISSES);
            runs.release();
            assertThat(crowd.answers()).extracting(Answer::body).containsOnly("run 1");
            assertThat(runs.count()).isEqualTo(1);
        }
    }

    @Test
    void aChangeOnOneNodeDropsTheOthersCopy() throws Exception {
        awaitSharedCache();
        String url = "/work/cached/changed";
        String copy = Caching.fill(at(1), url).body();
        assertThat(at(0).send("POST", url).status()).isEqualTo(200);
        Await.until("the copy is gone", () -> !at(1).get(url).body().equals(copy));
    }

    /** The cache's store connects by itself, and until then each node caches alone. */
    private void awaitSharedCache() throws Exception {
        Await.until("the servers share responses", () -> {
            String url = "/work/cached/joined?" + System.nanoTime();
            at(0).get(url);
            return !at(1).get(url).header("Cache-Status").contains("uri-miss");
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void permitsLastWhileANodeWorksAndComeBackWhenItDies() throws Exception {
        Crowd.of(3, i -> at(1).getLater("/work/leased/doomed?hold"));
        new Runs("/work/leased/doomed", jetty).await(3);
        long start = System.nanoTime();
        Await.until("a lease would have run out", () -> {
            assertThat(at(0).get("/work/leased/early").status()).isEqualTo(429);
            return System.nanoTime() - start > LEASE.plusSeconds(1).toNanos();
        });

        jetty.kill();
        Await.until("the Jetty is gone", () -> !jetty.isRunning());
        long killed = System.nanoTime();
        Await.until("the permits are back", () -> {
            Duration asked = Duration.ofNanos(System.nanoTime() - killed);
            int status = at(0).get("/work/leased/next").status();
            // By when it was sent, so that a slow machine can't make a refusal late.
            assertThat(status == 200 || asked.compareTo(LEASE) < 0)
                    .as("%d after %s", status, asked)
                    .isTrue();
            return status == 200 && asked.compareTo(LEASE) >= 0;
        });
        try (Runs runs = new Runs("/work/leased/after", tomcat)) {
            Crowd crowd = Crowd.of(3, i -> at(0).getLater(runs.path() + "?hold"));
            crowd.awaitAnsweredOrIn(runs);
            runs.release();
            assertThat(crowd.statuses()).containsOnly(200);
        }
    }
}
