package dev.weir.gate;

import static dev.weir.gate.Call.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.cache.Capture;
import dev.weir.setting.RulesException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The response cache among the other rules. */
class CachingTest {
    private static final String CACHE = "cache: {ttl: 1min, stale: 1h, for: everyone}";

    /** Has the application answer a miss, taking this long. */
    private static void fill(Site site, Call call, int seconds) {
        Visit visit = site.gate.open(call);
        Capture capture = ((Verdict.Pass) visit.await(call)).capture();
        capture.begin(List.of());
        site.clock.advance(Duration.ofSeconds(seconds));
        capture.head(200, List.of());
        capture.complete(200, List.of());
        visit.complete(Ending.OK);
    }

    private static boolean isCached(Site site, Call call) {
        return site.serve(call, Ending.OK) instanceof Verdict.Cached;
    }

    @Test
    void hitsCountAgainstRateLimits() {
        Site site = new Site("rules: {a: {limit: 3/min, " + CACHE + "}}");
        fill(site, get("/a"), 0);
        Verdict hit = site.serve(get("/a"), Ending.OK);
        assertThat(hit).isInstanceOf(Verdict.Cached.class);
        assertThat(Site.header(hit, "X-RateLimit-Remaining")).isEqualTo("1");
        assertThat(site.statuses(get("/a"), get("/a"))).containsExactly(200, 429);
    }

    @Test
    void hitsTakeNoPermitAndNeedNone() {
        Site site = new Site("rules: {a: {concurrency: {max: 1, queue: 0}, " + CACHE + "}}");
        fill(site, get("/a"), 0);
        assertThat(site.send(get("/a"))).isInstanceOf(Verdict.Cached.class);
        site.begin(get("/slow"));
        assertThat(site.status(get("/b"))).isEqualTo(429);
        assertThat(isCached(site, get("/a"))).isTrue();
    }

    @Test
    void hitsSpendNoBudgetAndNeedNone() {
        Site site = new Site("rules: {a: {budget: 10s/h, " + CACHE + "}}");
        fill(site, get("/a"), 1);
        Visit slowReader = site.gate.open(get("/a"));
        assertThat(slowReader.await(get("/a"))).isInstanceOf(Verdict.Cached.class);
        site.clock.advance(Duration.ofSeconds(20));
        slowReader.complete(Ending.OK);
        fill(site, get("/b"), 20);
        assertThat(site.status(get("/c"))).isEqualTo(429);
        assertThat(isCached(site, get("/a"))).isTrue();
    }

    @Test
    void aRefusedRefreshGetsTheStaleCopyAndARefusedMissHoldsNobodyUp() {
        Site site = new Site("max-waiting: 0\nrules: {a: {concurrency: {max: 1, queue: 0}, " + CACHE + "}}");
        fill(site, get("/a"), 0);
        site.clock.advance(Duration.ofMinutes(2));
        Visit slow = site.begin(get("/slow"));
        assertThat(isCached(site, get("/a"))).isTrue();
        assertThat(site.status(get("/b"))).isEqualTo(429);
        slow.complete(Ending.OK);
        assertThat(site.send(get("/b"))).isInstanceOf(Verdict.Pass.class);
    }

    @Test
    void aRequestThatCannotWaitIsToldToRetryAndNotBanned() {
        Site site = new Site("max-waiting: 0\ntrusted-proxies: none\n"
                + "rules: {a: {limit: 100/min, ban: {first: 1h, max: 2h}, " + CACHE + "}}");
        Visit filling = site.begin(get("/a"));
        for (int i = 0; i < 20; i++) {
            Verdict busy = site.send(get("/a"));
            assertThat(Site.status(busy)).isEqualTo(429);
            assertThat(Site.header(busy, "Retry-After")).isEqualTo("1");
            assertThat(Site.header(busy, "Cache-Status")).isEqualTo("Weir; detail=busy");
        }
        filling.complete(Ending.OK);
        assertThat(site.status(get("/a"))).isEqualTo(200);
    }

    @Test
    void anOwnerIsTakenExactlyAndNeverFallsBackToTheAddress() {
        Site site = new Site("rules: {a: {cache: {ttl: 1min, for: user | header:who}}}");
        fill(site, get("/a").with("user", "ann"), 0);
        assertThat(isCached(site, get("/a").with("user", "ann"))).isTrue();
        assertThat(isCached(site, get("/a").with("user", "Ann"))).isFalse();
        assertThat(Site.header(site.send(get("/a")), "Cache-Status")).endsWith("detail=no-identity");
        assertThatThrownBy(() -> new Site("rules: {a: {cache: {ttl: 1min, for: user | ip}}}"))
                .isInstanceOf(RulesException.class);
    }

    @Test
    void anOwnerThatOutlastsALogoutDoesNotPassItsPagesOn() {
        Site site = new Site("rules: {a: {cache: {ttl: 1min, for: header:who}}}");
        fill(site, get("/a").withHeader("who", "1").with("user", "ann"), 0);
        assertThat(isCached(site, get("/a").withHeader("who", "1").with("user", "ann")))
                .isTrue();
        assertThat(isCached(site, get("/a").withHeader("who", "1").with("user", "bob")))
                .isFalse();
        assertThat(isCached(site, get("/a").withHeader("who", "1"))).isFalse();
    }

    @Test
    void anOwnerThatIsGivenTwiceGoesPast() {
        Site site = new Site("rules: {a: {cache: {ttl: 1min, for: cookie:sid | header:who}}}");
        fill(site, get("/a").withHeader("who", "1"), 0);
        assertThat(isCached(site, get("/a").withHeader("who", "1").withHeader("Cookie", "x=1; x=2")))
                .isTrue();
        for (Call call : List.of(
                get("/a").withHeader("who", "1").withHeader("who", "2"),
                get("/a").withHeader("who", "1").withHeader("Cookie", "sid=a; sid=b"),
                get("/a").withHeader("who", "1").withHeader("Cookie", "sid=; x=1, sid=b"),
                get("/a").withHeader("who", "1").withHeader("Cookie", "sid=a").withHeader("Cookie", "sid=b"))) {
            assertThat(Site.header(site.send(call), "Cache-Status")).endsWith("detail=repeated-identity");
        }
    }

    @Test
    void aSignedInUserGoesPastWhatIsForEveryone() {
        Site site = new Site("rules: {a: {" + CACHE + "}}");
        fill(site, get("/a"), 0);
        assertThat(Site.header(site.send(get("/a").with("user", "ann")), "Cache-Status"))
                .endsWith("detail=principal");
    }

    @Test
    void aPostThatMatchesNoRuleStillDropsItsUrl() {
        Site site = new Site("rules: {a: {match: GET /a, " + CACHE + "}}");
        fill(site, get("/a"), 0);
        site.serve(new Call("POST /a"), Ending.status(403));
        assertThat(isCached(site, get("/a"))).isTrue();
        site.serve(new Call("POST /a"), Ending.status(303));
        assertThat(isCached(site, get("/a"))).isFalse();
    }
}
