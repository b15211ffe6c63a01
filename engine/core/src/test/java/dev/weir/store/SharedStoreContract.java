package dev.weir.store;

import static dev.weir.store.Node.address;
import static dev.weir.store.Node.user;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.EachRate;
import dev.weir.algorithm.Algorithm;
import dev.weir.store.Claim.Role;
import dev.weir.time.SystemClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** What a store promises to the nodes that share it. */
public abstract class SharedStoreContract extends StoreContract {

    @ParameterizedTest
    @EachRate
    void twoNodesAdmitExactlyTheLimit(Algorithm algorithm) throws Exception {
        String limit = limit(algorithm, 1000, "year");
        List<Node> nodes = List.of(node(limit), node(limit));
        assertThat(race(3000, i -> nodes.get(i % 2).admits("a", "ann"))).isEqualTo(1000);
    }

    @ParameterizedTest
    @EachRate
    void callersThatComeTogetherEachHaveTheirOwnReadingAndRefund(Algorithm algorithm) {
        Node node = node(limit(algorithm, 1000, "year"));
        List<Claim[]> requests =
                Stream.generate(() -> node.claims("a", "ann")).limit(200).toList();
        requests.stream().map(claims -> node.store().decide(claims, 0)).toList().forEach(CompletableFuture::join);
        // Calls that are in flight together may reach the store in any order.
        assertThat(requests)
                .extracting(claims -> claims[0].remaining())
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 200).mapToObj(i -> 999 - i).toList());
        requests.subList(100, 150).forEach(claims -> node.store().refund(claims).join());
        // A bucket keeps back the little that has drained since.
        assertThat(node.peek("a", "ann").remaining()).isBetween(algorithm.isBucket() ? 849L : 850L, 850L);
    }

    @Test
    void aRaceOverSeveralKeysNeitherOvershootsNorLosesPermits() throws Exception {
        String limits = "ip: {limit: 30/day}, each: {limit: 20/day}, all: {limit: 150/day}";
        List<Node> nodes = List.of(node(limits), node(limits));
        AtomicIntegerArray byAddress = new AtomicIntegerArray(7);
        AtomicIntegerArray byUser = new AtomicIntegerArray(11);
        int admitted = race(1500, i -> {
            Node node = nodes.get(i % 2);
            Outcome outcome = node.decide(
                    node.claims("all", EVERYONE, 1),
                    node.claims("each", "user" + i % 11),
                    node.claims("ip", address("192.0.2." + i % 7), 1));
            if (outcome == Outcome.ADMITTED) {
                byAddress.incrementAndGet(i % 7);
                byUser.incrementAndGet(i % 11);
            }
            return outcome == Outcome.ADMITTED;
        });
        Node node = nodes.get(0);
        assertThat(admitted).isBetween(100, 150);
        assertThat(node.peek("all", EVERYONE).remaining()).isEqualTo(150 - admitted);
        for (int i = 0; i < 7; i++) {
            assertThat(node.peek("ip", address("192.0.2." + i)).remaining()).isEqualTo(30 - byAddress.get(i));
        }
        for (int i = 0; i < 11; i++) {
            assertThat(node.peek("each", "user" + i).remaining()).isEqualTo(20 - byUser.get(i));
        }
    }

    @Test
    void goesByItsOwnClock() {
        String limit = "a: {algorithm: token-bucket, limit: 1/h, burst: 4}";
        SystemClock clock = new SystemClock();
        Node slow = node(limit, clock);
        Node fast = node(limit, () -> clock.getAsLong() + 36_000_000_000L);
        assertThat(slow.admitted("a", "ann", 3) + fast.admitted("a", "ann", 3) + slow.admitted("a", "ann", 3))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @EachRate
    void aChangedLimitKeepsTheUse(Algorithm algorithm) {
        assertThat(node(limit(algorithm, 100, "year")).admitted("a", "ann", 5)).isEqualTo(5);
        assertThat(node(limit(algorithm, 3, "year")).admits("a", "ann")).isFalse();
        assertThat(node(limit(algorithm, 100, "year")).peek("a", "ann").remaining())
                .isEqualTo(95);
    }

    @Test
    void aResetOrRefundReachesAnotherNodeWithinASecond() throws Exception {
        Node here = node("a: {limit: 1/day}");
        Node there = node("a: {limit: 1/day}");
        Claim[] charged = here.claims("a", user("ann"), 1);
        here.decide(charged);
        assertThat(there.admitted("a", "ann", 3)).isZero();
        assertThat(there.admitted("a", "bob", 3)).isEqualTo(1);
        here.store().refund(charged).join();
        here.store().reset(here.claims("a", "bob")).join();
        Thread.sleep(1000);
        assertThat(there.admits("a", "ann")).isTrue();
        assertThat(there.admits("a", "bob")).isTrue();
    }

    @Test
    void whatOneNodeGivesBackIsThereForAnotherAtOnce() {
        Node here = node("a: {limit: 1/day}");
        Node there = node("a: {limit: 1/day}");
        Claim[] provisional = here.claims("a", "cat");
        provisional[0].provisionalFor(0);
        List<Claim[]> held = List.of(
                here.claims("a", "ann", Role.RESERVE), provisional, here.claims(Algorithm.LEASE, "bob", 1, Role.TAKE));
        List<Claim[]> wanted = List.of(
                there.claims("a", "ann", Role.RESERVE),
                there.claims("a", "cat"),
                there.claims(Algorithm.LEASE, "bob", 3, Role.TAKE));
        here.decide(here.claims(Algorithm.LEASE, "bob", 2, Role.TAKE));
        for (int i = 0; i < held.size(); i++) {
            assertThat(here.decide(held.get(i))).isEqualTo(Outcome.ADMITTED);
            for (int attempt = 0; attempt < 20; attempt++) {
                assertThat(there.decide(wanted.get(i))).isEqualTo(Outcome.REFUSED);
            }
            here.store().refund(held.get(i)).join();
            assertThat(there.decide(wanted.get(i))).isEqualTo(Outcome.ADMITTED);
        }
    }

    @Test
    void namespacesAreApart() {
        String first = namespace;
        for (String suffix : List.of("", "/shop", "{x}", ":a")) {
            namespace = first + suffix;
            assertThat(node("a: {limit: 1/day}").admitted("a", "ann", 2)).isEqualTo(1);
        }
    }
}
