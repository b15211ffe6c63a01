package dev.weir.cache;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import dev.weir.time.WaitingRoom;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One fill at a time, and what the others get meanwhile. */
class FillsTest extends OneNode {

    private List<CompletableFuture<Lookup>> arrive(int requests) {
        return Stream.generate(() -> node.lookup(get("/a"))).limit(requests).toList();
    }

    private static long misses(List<CompletableFuture<Lookup>> lookups) {
        return lookups.stream()
                .filter(lookup -> lookup.getNow(null) instanceof Lookup.Miss)
                .count();
    }

    private Capture leader(List<CompletableFuture<Lookup>> lookups) {
        assertThat(misses(lookups)).isOne();
        return node.start(lookups.stream()
                .filter(CompletableFuture::isDone)
                .findAny()
                .orElseThrow()
                .join());
    }

    @Test
    void simultaneousMissesRunTheApplicationOnce() throws Exception {
        for (int round = 0; round < 100; round++) {
            String url = "/a?" + round;
            assertThat(Crowd.count(16, 3, i -> again(url).body().equals("new"))).isEqualTo(48);
        }
        assertThat(node.runs).hasValue(100);
    }

    @Test
    void withoutASeatARequestIsToldToRetryAndSeatsComeBack() {
        node.room = new WaitingRoom(2);
        for (int round = 0; round < 2; round++) {
            Capture capture = node.miss(get("/a"));
            List<CompletableFuture<Lookup>> others = arrive(3);
            assertThat(others.get(2).getNow(null)).isInstanceOf(Lookup.Busy.class);
            node.finish(capture, ok("old"));
            assertThat(node.serve(others.get(1).join(), ok("new")).cacheStatus())
                    .isEqualTo("Weir; fwd=miss; collapsed; ttl=60");
            node.cache.purgeAll();
        }
    }

    @Test
    void theStaleCopyIsServedDuringARefresh() {
        fill("/a");
        pass(70);
        node.room = new WaitingRoom(0);
        Capture refresh = node.miss(get("/a"));
        Reply meanwhile = again("/a");
        assertThat(meanwhile.body()).isEqualTo("old");
        assertThat(meanwhile.cacheStatus()).isEqualTo("Weir; hit; detail=refreshing; ttl=-10");
        node.finish(refresh, ok("newer"));
        assertThat(again("/a").body()).isEqualTo("newer");
    }

    @Test
    void theStaleCopyIsServedWhenTheRefreshFailsUntilItsTimeIsUp() {
        fill("/a");
        pass(359);
        Reply instead = node.serve(get("/a"), Reply.of(503, "down"));
        assertThat(instead.body()).isEqualTo("old");
        assertThat(instead.cacheStatus()).isEqualTo("Weir; fwd=stale; fwd-status=503; ttl=-299");
        assertThat(node.miss(get("/a")).fail().body().remaining()).isEqualTo(3);
        assertThat(node.miss(get("/a")).abandon().body().remaining()).isEqualTo(3);
        pass(1);
        assertThat(node.serve(get("/a"), Reply.of(503, "down")).body()).isEqualTo("down");
    }

    @ParameterizedTest
    @ValueSource(strings = {"must-revalidate", "proxy-revalidate", "s-maxage=60"})
    void theApplicationCanForbidStaleCopies(String directive) {
        fill("/a", "Cache-Control: " + directive);
        assertThat(again("/a").isHit()).isTrue();
        pass(60);
        assertThat(node.serve(get("/a"), Reply.of(500, "down")).body()).isEqualTo("down");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 406, 431})
    void aBadRequestLeavesTheStaleCopy(int status) {
        fill("/a");
        pass(60);
        assertThat(node.serve(get("/a", "Accept-Language: junk"), Reply.of(status, "no"))
                        .status())
                .isEqualTo(status);
        assertThat(node.serve(get("/a"), Reply.of(500, "down")).body()).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403, 404, 410})
    void aPageThatIsWithdrawnLosesItsStaleCopy(int status) {
        fill("/a");
        pass(60);
        Capture capture = node.miss(get("/a"));
        capture.head(status, List.of());
        assertThat(capture.fail()).isNull();
        assertThat(node.serve(get("/a"), Reply.of(500, "down")).body()).isEqualTo("down");
    }

    @Test
    void whenAFillIsAbandonedOneOfThoseWhoWaitTakesOver() {
        Capture refused = node.miss(get("/a"));
        List<CompletableFuture<Lookup>> others = arrive(5);
        assertThat(refused.abandon()).isNull();
        node.finish(leader(others), ok("old"));
        assertThat(others).allMatch(CompletableFuture::isDone);
        assertThat(misses(others)).isOne();
    }

    @Test
    void anIncompleteResponseIsNotSharedAndASecondFailureEndsTheQueue() {
        Capture first = node.miss(get("/a"));
        List<CompletableFuture<Lookup>> others = arrive(5);
        first.head(200, List.of());
        first.write(ByteBuffer.allocate(3));
        first.fail();
        first.complete(200, List.of());
        node.finish(leader(others), Reply.of(500, "down"));
        assertThat(misses(others)).isEqualTo(5);
    }

    @Test
    void aStatusThatChangesAfterTheHeadIsAFailure() {
        Capture capture = node.miss(get("/a"));
        capture.head(200, List.of());
        capture.complete(500, List.of());
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @Test
    void whatIsNeverStoredIsNotQueuedForWhileThatLasts() {
        node.room = new WaitingRoom(0);
        for (int i = 0; i < 5; i++) {
            fill("/a", "Cache-Control: no-store");
            pass(20);
            assertThat(misses(arrive(10))).isEqualTo(10);
        }
        pass(10);
        assertThat(misses(arrive(10))).isOne();
    }

    @Test
    void oneOddResponseNeitherBlocksNorDisplacesAGoodOne() {
        fill("/a", "Set-Cookie: a=b");
        Capture odd = node.miss(get("/a"));
        fill("/a");
        node.finish(odd, Reply.of(406, ""));
        assertThat(again("/a").body()).isEqualTo("old");
    }

    @ParameterizedTest
    @ValueSource(ints = {206, 304})
    void aPartialAnswerDoesNotEndTheQueue(int status) {
        node.serve(get("/a"), Reply.of(status, ""));
        node.serve(get("/a"), Reply.of(status, ""));
        assertThat(misses(arrive(5))).isOne();
    }

    @Test
    void aFillThatHangsHoldsNobodyBeyondTheWait() {
        node.policy = Origin.policy("{ttl: 1min, for: everyone, wait: 200ms}");
        Capture hung = node.miss(get("/a"));
        assertThat(node.lookup(get("/a")).join()).isInstanceOf(Lookup.Busy.class);
        pass(1);
        assertThat(again("/a").body()).isEqualTo("new");
        hung.fail();
        assertThat(again("/a").isHit()).isTrue();
    }

    @Test
    void aResponseThatExpiresWhileItStreamsIsNotQueuedFor() {
        node.policy = Origin.policy("{ttl: 1s, for: everyone}");
        Capture slow = node.miss(get("/a"));
        slow.head(200, List.of());
        pass(2);
        slow.complete(200, List.of());
        assertThat(misses(arrive(3))).isEqualTo(3);
    }
}
