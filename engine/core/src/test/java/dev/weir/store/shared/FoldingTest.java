package dev.weir.store.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.algorithm.Algorithm;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How callers on one key become one charge. The first of each test goes alone, and the rest wait behind it. */
class FoldingTest extends Simulation {

    @Test
    void repeatsGoAsOneChargeOfUpToAQuarterOfWhatWasLeft() {
        Node node = node(PATIENT, "a: {limit: [100/h, 42/day]}");
        assertThat(together(node, 8, i -> node.claims("a", Node.user("ann"), 2)))
                .containsOnly(Outcome.ADMITTED);
        assertThat(costs(1)).containsExactly(10L, 2L, 2L);
    }

    @Test
    void aCheckGoesAlongUnmultiplied() {
        Node node = node(PATIENT, "a: {limit: 100/day}");
        together(
                node,
                6,
                i -> Claims.concat(node.claims("a", "ann"), node.claims(Algorithm.BAN, "ann", 1, Claim.Role.CHECK)));
        assertThat(server.calls.get(1).get(0).items()).extracting(Item::cost).containsExactly(5L, 1L);
    }

    @Test
    void nobodyOvertakesAnotherOperationOnTheKey() {
        Node node = node(PATIENT, "a: {limit: 100/day}");
        together(node, 6, i -> node.claims("a", Node.user("ann"), i == 3 ? 7 : 1));
        assertThat(costs(1)).containsExactly(2L, 7L, 1L, 1L);
    }

    @Test
    void queuesAndRostersAreNotFolded() {
        Node node = node(PATIENT, "a: {limit: 100/day, algorithm: leaky-bucket, burst: 100}");
        together(node, 4, i -> node.claims("a", "ann"));
        assertThat(costs(1)).containsExactly(1L, 1L, 1L);
        server.calls.clear();
        together(node, 4, i -> node.claims(Algorithm.DISTINCT, "bob", 0, Claim.Role.TAKE));
        assertThat(costs(1)).containsExactly(0L, 0L, 0L);
    }

    @Test
    void ifAnotherNodeTookTheRoomTheyGoAgainAndGetWhatIsLeft() {
        Node here = node(PATIENT, "a: {limit: 100/day}");
        Node there = node(PATIENT, "a: {limit: 100/day}");
        server.freeze("user=ann"::equals);
        List<CompletableFuture<Outcome>> outcomes = Stream.generate(
                        () -> here.store().decide(here.claims("a", "ann"), 0))
                .limit(11)
                .toList();
        CompletableFuture<Outcome> greedy = there.store().decide(there.claims("a", Node.user("ann"), 96), 0);
        server.release();
        assertThat(greedy).isCompletedWithValue(Outcome.ADMITTED);
        server.thaw();
        assertThat(outcomes.stream().filter(outcome -> outcome.join() == Outcome.ADMITTED))
                .containsExactlyElementsOf(outcomes.subList(0, 4));
        assertThat(costs(2)).containsExactly(10L);
        assertThat(costs(3)).hasSize(10);
    }

    @Test
    void aFoldThatFailsIsNotSentAgain() {
        Node node = node(PATIENT, "a: {limit: 100/day, on-failure: refuse}");
        server.freeze("user=ann"::equals);
        List<CompletableFuture<Outcome>> outcomes = Stream.generate(
                        () -> node.store().decide(node.claims("a", "ann"), 0))
                .limit(6)
                .toList();
        server.failure = new IllegalStateException("lost");
        server.release();
        assertThat(outcomes.subList(1, 6)).allMatch(outcome -> outcome.join() == Outcome.UNAVAILABLE);
        assertThat(server.calls)
                .extracting(batch -> batch.get(0).items().get(0).cost())
                .containsExactly(1L, 5L);
    }

    private List<Outcome> together(Node node, int callers, IntFunction<Claim[]> claims) {
        server.freeze(shard -> shard.toString().startsWith("user="));
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, callers)
                .mapToObj(i -> node.store().decide(claims.apply(i), Long.MAX_VALUE))
                .toList();
        server.thaw();
        return outcomes.stream().map(CompletableFuture::join).toList();
    }

    private Stream<Long> costs(int call) {
        return server.calls.get(call).stream()
                .map(operation -> operation.items().get(0).cost());
    }
}
