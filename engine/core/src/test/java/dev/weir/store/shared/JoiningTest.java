package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;
import static dev.weir.store.Node.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.algorithm.Algorithm;
import dev.weir.store.Claim;
import dev.weir.store.Claims;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import dev.weir.store.shared.Operation.Kind;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How decisions become calls. */
class JoiningTest extends Simulation {
    private static final String TWO_KEYS = "ip: {limit: 1/day}, each: {limit: 1/day}";

    @Test
    void sendsOneCallerAtOnceAndThoseBehindItTogether() {
        Node node = node(PATIENT, "a: {limit: 100/day}");
        server.freeze(shard -> true);
        List<CompletableFuture<Outcome>> outcomes = ask(node, 300);
        assertThat(server.calls).hasSize(1);
        server.thaw();
        assertThat(outcomes.stream().filter(outcome -> outcome.join() == Outcome.ADMITTED))
                .containsExactlyElementsOf(outcomes.subList(0, 100));
        assertThat(server.calls)
                .extracting(batch -> batch.stream()
                        .mapToInt(operation -> (int) operation.items().get(0).cost())
                        .sum())
                .containsExactly(1, Lanes.MAX_ITEMS, 299 - Lanes.MAX_ITEMS);
    }

    @Test
    void answersAtOnceWhenTooManyWait() {
        Node node = node(PATIENT, "a: {limit: 100/day, on-failure: refuse}");
        server.freeze(shard -> true);
        assertThat(ask(node, 1 + Lanes.MAX_WAITING)).noneMatch(CompletableFuture::isDone);
        assertThat(ask(node, 1).get(0)).isCompletedWithValue(Outcome.UNAVAILABLE);
    }

    @Test
    void reservesTheAddressFirstAndGivesItBack() {
        Node node = node(PATIENT, TWO_KEYS);
        node.admits("each", "ann");
        server.calls.clear();
        Claim[] claims = both(node, "ann");
        assertThat(node.decide(claims)).isEqualTo(Outcome.REFUSED);
        assertThat(server.calls)
                .extracting(batch ->
                        batch.get(0).kind() + " " + batch.get(0).items().get(0).key())
                .containsExactly("CHARGE ip=192.0.2.1", "CHARGE user=ann", "REFUND ip=192.0.2.1");
        assertThat(claims[1].remaining()).isEqualTo(1);
    }

    @Test
    void reservesNothingElseForAnAddressOverItsLimit() {
        Node node = node(PATIENT, TWO_KEYS);
        node.decide(node.claims("ip", address("192.0.2.1"), 1));
        server.calls.clear();
        node.decide(both(node, "ann"));
        assertThat(server.calls).extracting(batch -> batch.get(0).kind()).containsExactly(Kind.CHARGE, Kind.PEEK);
    }

    @Test
    void neverRemembersARefusalThatAReservationCaused() {
        Node here = node(PATIENT, TWO_KEYS);
        Node there = node(PATIENT, TWO_KEYS);
        here.admits("each", "ann");
        server.freeze("user=ann"::equals);
        CompletableFuture<Outcome> doomed = here.store().decide(both(here, "ann"), 0);
        eventually("the address is reserved", () -> server.calls.size() == 3);
        for (int i = 0; i < 20; i++) {
            assertThat(there.decide(both(there, "bob"))).isEqualTo(Outcome.REFUSED);
        }
        server.thaw();
        assertThat(doomed.join()).isEqualTo(Outcome.REFUSED);
        assertThat(there.decide(both(there, "bob"))).isEqualTo(Outcome.ADMITTED);
    }

    @Test
    void neverRemembersARefusalWhileTheChargeBehindItWaits() throws Exception {
        Node here = node(HASTY, TWO_KEYS);
        Node there = node(PATIENT, TWO_KEYS);
        Claim[] waiting = here.claims("each", "ann");
        waiting[0].provisionalFor(3_600_000_000L);
        here.decide(waiting);
        eventually("it is charged", () -> there.peek("each", "ann").remaining() == 0);
        Thread.sleep(2 * HASTY.toMillis() + 100);
        server.calls.clear();
        assertThat(there.admitted("each", "ann", 20)).isZero();
        assertThat(server.calls).hasSize(20);
    }

    @Test
    void holdsAChargeOnlyForAsLongAsItMayComeBack() {
        Node node = node(PATIENT, TWO_KEYS + ", queue: {limit: 2/h, algorithm: leaky-bucket, burst: 4}");
        node.admits("each", "ann");
        for (String limiter : List.of("each", "queue")) {
            Claim[] claims = node.claims(limiter, "bob");
            claims[0].provisionalFor(7_000_000);
            node.store().decide(claims, Long.MAX_VALUE).join();
        }
        assertThat(server.calls)
                .extracting(batch -> batch.get(0).hold() / 1_000_000)
                .containsExactly(0L, 120 + 7L, 120 + 7 + 7200L);
    }

    @Test
    void aBannedFloodStaysLocalWhateverStandsBesideTheBan() {
        Node node = node(PATIENT, TWO_KEYS);
        node.decide(node.claims(Algorithm.BAN, "ann", 3_600_000_000L, Claim.Role.TAKE));
        for (int i = 0; i < 20_000; i++) {
            Outcome outcome = node.decide(
                    node.claims(Algorithm.BAN, "ann", 1, Claim.Role.CHECK),
                    node.claims("each", "ann", Claim.Role.RESERVE),
                    node.claims(Algorithm.DISTINCT, "ann", i, Claim.Role.TAKE));
            assertThat(outcome).isEqualTo(Outcome.REFUSED);
        }
        assertThat(server.calls).hasSizeLessThan(1000);
    }

    private static Claim[] both(Node node, String user) {
        return Claims.concat(node.claims("each", user), node.claims("ip", address("192.0.2.1"), 1));
    }

    private static List<CompletableFuture<Outcome>> ask(Node node, int times) {
        return Stream.generate(() -> node.store().decide(node.claims("a", "ann"), 0))
                .limit(times)
                .toList();
    }
}
