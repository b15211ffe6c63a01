package dev.weir.cache;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Weir;
import dev.weir.gate.Call;
import dev.weir.gate.Verdict;
import dev.weir.time.SystemClock;
import dev.weir.time.WaitingRoom;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What nodes that share a real store can count on. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class SharedCacheContract {
    private static final String PATIENT = "{ttl: 10min, stale: 1h, wait: 1min, for: everyone}";

    protected final String namespace = UUID.randomUUID().toString();
    private final List<Origin> nodes = new CopyOnWriteArrayList<>();
    private final SystemClock clock = new SystemClock();
    private final AtomicLong skipped = new AtomicLong();

    /** The value for {@code cache-store} or {@code store}. */
    protected abstract String store(String timeout);

    protected Origin node() {
        return node("cache-store: " + store("30s"));
    }

    protected Origin node(String settings) {
        return node(settings, namespace);
    }

    private Origin node(String settings, String namespace) {
        Origin node = new Origin(settings, namespace, () -> clock.getAsLong() + skipped.get());
        node.policy = Origin.policy(PATIENT);
        nodes.add(node);
        return node;
    }

    @AfterEach
    protected void closeNodes() {
        nodes.parallelStream().forEach(Origin::close);
        nodes.clear();
    }

    protected static String body(Origin node, String url) {
        return node.serve(get(url), ok("new")).body();
    }

    /** Whether it can be had without the application, and without leaving a response behind. */
    protected static boolean has(Origin node, String url) {
        Lookup lookup = node.lookup(get(url)).join();
        if (lookup instanceof Lookup.Miss miss) {
            miss.capture().abandon();
        }
        return lookup instanceof Lookup.Answer;
    }

    @Test
    void twoHundredSimultaneousMissesOnTwoNodesRunTheApplicationOnce() {
        List<Origin> both = List.of(node(), node());
        for (int seats : List.of(1000, 4)) {
            both.forEach(node -> node.room = new WaitingRoom(seats));
            List<CompletableFuture<Lookup>> lookups = IntStream.range(0, 200)
                    .parallel()
                    .mapToObj(i -> both.get(i % 2).lookup(get("/report?" + seats)))
                    .toList();
            eventually(
                    "one leads, and all without a seat are answered",
                    () -> lookups.stream().anyMatch(lookup -> lookup.getNow(null) instanceof Lookup.Miss)
                            && lookups.stream()
                                            .filter(lookup -> !lookup.isDone())
                                            .count()
                                    <= 2L * seats);
            List<CompletableFuture<Reply>> replies = lookups.stream()
                    .map(lookup -> lookup.thenApply(found -> both.get(0).serve(found, ok("report"))))
                    .toList();
            assertThat(replies.stream().map(CompletableFuture::join))
                    .allMatch(reply -> reply.body().equals("report") || reply.status() == 503)
                    .filteredOn(reply -> reply.status() == 200)
                    .hasSize(Math.min(200, 1 + 2 * seats));
            assertThat(both.get(0).runs.getAndSet(0)).isOne();
        }
    }

    @Test
    void aRulesFileSharesResponsesAndPurges() {
        String rules = "cache-store: " + store("30s") + "\nrules: {a: {cache: " + PATIENT + "}}";
        Function<Weir, Verdict> ask = weir -> {
            Call call = Call.get("/a");
            return weir.gate().open(call).await(call);
        };
        try (Weir here = Weir.builder().namespace(namespace).parse(rules);
                Weir there = Weir.builder().namespace(namespace).parse(rules)) {
            Capture capture = ((Verdict.Pass) ask.apply(here)).capture();
            capture.begin(List.of());
            capture.head(200, List.of());
            capture.complete(200, List.of());
            assertThat(ask.apply(there)).isInstanceOf(Verdict.Cached.class);
            here.purgeUrl("/a");
            eventually("the purge arrives", () -> ask.apply(there) instanceof Verdict.Pass);
        }
    }

    @Test
    void aResponseArrivesWholeWithItsVariantsAndOwner() {
        Origin here = node();
        Origin there = node();
        StringBuilder body = new StringBuilder();
        IntStream.range(0, 1 << 20).forEach(i -> body.append((char) (i % 251)));
        here.policy = there.policy = Origin.policy(Origin.PER_USER);
        here.serve(
                get("/a", "Accept-Language: a").by("ann"),
                ok(body.toString(), "Vary: Accept-Language", "X-A: 1", "X-A: 2"));
        Reply hit = there.serve(get("/a", "Accept-Language: a").by("ann"), ok("new"));
        assertThat(hit.body().contentEquals(body)).isTrue();
        assertThat(hit.header("X-A")).isEqualTo("1, 2");
        assertThat(hit.header("Cache-Control")).startsWith("private");
        assertThat(there.serve(get("/a", "Accept-Language: b").by("ann"), ok("new"))
                        .body())
                .isEqualTo("new");
        assertThat(there.serve(get("/a", "Accept-Language: a").by("bob"), ok("new"))
                        .body())
                .isEqualTo("new");
    }

    @Test
    void aResponseWithACookieStaysWhereItWasMadeAndHoldsNobodyUp() {
        Origin here = node();
        Origin there = node();
        Capture capture = here.miss(get("/a"));
        CompletableFuture<Lookup> waiting = there.lookup(get("/a"));
        here.finish(capture, ok("ann's", "Set-Cookie: id=ann"));
        assertThat(waiting.join()).isInstanceOf(Lookup.Miss.class);
        assertThat(there.lookup(get("/a")).join()).isInstanceOf(Lookup.Miss.class);
    }

    @Test
    void oneNodeRefreshesWhileAnotherServesTheStaleCopy() {
        Origin here = node();
        Origin there = node();
        here.serve(get("/a"), ok("old"));
        assertThat(body(there, "/a")).isEqualTo("old");
        skipped.set(660_000_000);
        AtomicReference<Lookup> refresh = new AtomicReference<>();
        eventually("the refresh starts", () -> {
            refresh.set(here.lookup(get("/a")).join());
            return refresh.get() instanceof Lookup.Miss;
        });
        assertThat(body(there, "/a")).isEqualTo("old");
        assertThat(body(node(), "/a")).isEqualTo("old");
        here.serve(refresh.get(), ok("newer"));
        eventually("the refresh is shared", () -> body(there, "/a").equals("newer"));
        assertThat(there.runs).hasValue(0);
    }

    @Test
    void aBadRequestLeavesTheSharedStaleCopy() {
        Origin here = node();
        here.serve(get("/a"), ok("old"));
        assertThat(body(node(), "/a")).isEqualTo("old");
        skipped.set(660_000_000);
        eventually(
                "the refresh is refused",
                () -> here.serve(get("/a"), Reply.of(406, "no")).status() == 406);
        assertThat(node().serve(get("/a"), Reply.of(500, "down")).body()).isEqualTo("old");
    }

    @Test
    void aNodeThatDiesInAFillLosesItsLease() {
        Origin here = node();
        Origin there = node();
        here.policy = there.policy = Origin.policy("{ttl: 1min, wait: 1s, for: everyone}");
        here.miss(get("/a"));
        here.close();
        eventually("the other takes over", () -> body(there, "/a").equals("new"));
    }

    @Test
    void purgesReachEveryNodeAndTheStore() {
        Origin here = node();
        Origin there = node();
        List<String> urls = List.of("/url", "/tag", "/post", "/kept");
        urls.forEach(url -> here.serve(get(url), ok("old", "Cache-Tag: " + url)));
        assertThat(urls).allMatch(url -> has(there, url));
        there.cache.purgeUrl("/url");
        there.cache.purgeTag("/tag");
        there.cache.watch(new Ask("POST", "/post"), true).ended(200, List.of());
        assertThat(urls).filteredOn(url -> has(there, url)).containsExactly("/kept");
        eventually("the last purge arrives", () -> !has(here, "/post"));
        for (Origin node : List.of(here, node())) {
            assertThat(urls).filteredOn(url -> has(node, url)).containsExactly("/kept");
        }
        here.cache.purgeAll();
        here.close();
        eventually("all is gone", () -> !has(there, "/kept"));
    }

    @Test
    void aPurgeOnOneNodeVoidsAFillOnAnother() {
        Origin here = node();
        Origin there = node();
        Capture before = here.miss(get("/a"));
        there.cache.purgeTag("t");
        here.finish(before, ok("old", "Cache-Tag: t"));
        assertThat(body(there, "/a")).isEqualTo("new");
        eventually("the filling node drops it", () -> body(here, "/a").equals("new"));
    }

    @Test
    void aPurgeThatTheLogHasForgottenStillHolds() {
        Origin here = node();
        Origin there = node();
        here.serve(get("/a"), ok("old"));
        assertThat(has(there, "/a")).isTrue();
        here.cache.purgeUrl("/a");
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 5000; i++) {
                here.cache.purgeTag(round + "-" + i);
            }
            there.serve(get("/marker"), ok("old"));
            here.cache.purgeUrl("/marker");
            eventually("the round has arrived", () -> !has(there, "/marker"));
        }
        assertThat(has(node(), "/a")).isFalse();
        here.serve(get("/b"), ok("old"));
        assertThat(body(there, "/b")).isEqualTo("old");
    }

    @Test
    void theStoreKeepsNoMoreThanMaxSize() {
        String settings = "cache: {max-size: 1MB, max-response: 64KB}\ncache-store: " + store("30s");
        Origin here = node(settings);
        for (int i = 0; i < 100; i++) {
            here.serve(get("/a?" + i), ok("x".repeat(50_000)));
        }
        Origin there = node(settings);
        assertThat(has(there, "/a?99")).isTrue();
        assertThat(IntStream.range(0, 100).filter(i -> has(there, "/a?" + i)).count())
                .isBetween(10L, 20L);
    }

    @Test
    void namespacesAreApart() {
        node().serve(get("/a"), ok("old"));
        assertThat(body(node(), "/a")).isEqualTo("old");
        assertThat(body(node("cache-store: " + store("30s"), namespace + "/other"), "/a"))
                .isEqualTo("new");
    }

    @Test
    void theCountersStoreCarriesPurgesButNoResponses() {
        Origin here = node("store: " + store("30s"));
        Origin there = node("store: " + store("30s"));
        here.serve(get("/a"), ok("old"));
        assertThat(body(there, "/a")).isEqualTo("new");
        assertThat(has(here, "/a")).isTrue();
        there.cache.purgeUrl("/a");
        assertThat(there.cache.awaitPurges(Duration.ofSeconds(30))).isTrue();
        eventually("the purge arrives", () -> !has(here, "/a"));
    }

    /** For a test that can take its store away, and bring it back with or without its data. */
    protected void assertAnOutageCostsOnlySharing(String store, Runnable stop, Runnable resume) {
        Origin here = node("cache-store: " + store);
        Origin there = node("cache-store: " + store);
        there.serve(get("/purged"), ok("old"));
        stop.run();
        try {
            assertThat(here.serve(get("/a"), ok("old")).body()).isEqualTo("old");
            eventually("it is noticed", () -> here.log.toString().contains("cache-store is unavailable"));
            assertThat(body(here, "/a")).isEqualTo("old");
            CompletableFuture<Lookup> atOnce = here.lookup(get("/b"));
            assertThat(atOnce.getNow(null)).isInstanceOf(Lookup.Miss.class);
            assertThat(body(there, "/purged")).isEqualTo("old");
            here.cache.purgeUrl("/purged");
            assertThat(here.cache.awaitPurges(Duration.ofMillis(100))).isFalse();
        } finally {
            resume.run();
        }
        eventually("the purge arrives", () -> !has(there, "/purged"));
        eventually("the purge is acknowledged", () -> here.cache.awaitPurges(Duration.ofSeconds(1)));
        eventually("responses are shared again", () -> {
            String url = "/" + UUID.randomUUID();
            here.serve(get(url), ok("old"));
            return has(there, url);
        });
        assertThat(here.log).anyMatch(line -> line.contains("cache-store is back"));
    }
}
