package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;
import static dev.weir.store.Node.address;
import static dev.weir.store.Node.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.algorithm.Algorithm;
import dev.weir.setting.RulesException;
import dev.weir.store.Claim;
import dev.weir.store.Claim.Role;
import dev.weir.store.Node;
import dev.weir.store.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutageTest extends Simulation {
    private static final String POLICIES = "a: {limit: 30/day}, open: {limit: 1/day, on-failure: allow},"
            + " shut: {limit: 9/day, on-failure: refuse}, few: {limit: 2/day}";

    private void fail(Node node) {
        server.failure = new IllegalStateException("gone\naway");
        awaitLog(node, "unavailable");
    }

    @Test
    void eachNodeEnforcesItsShareAndAtLeastOne() {
        server.nodes.addAll(List.of("second", "third"));
        Node node = node(HASTY, POLICIES);
        fail(node);
        assertThat(node.admitted("a", "ann", 40)).isEqualTo(10);
        assertThat(node.admitted("few", "ann", 5)).isEqualTo(1);
        assertThat(node.decide(node.claims("a", user("bob"), 30))).isEqualTo(Outcome.ADMITTED);
        assertThat(node.admits("a", "bob")).isFalse();
        assertThat(server.calls).isEmpty();
    }

    @Test
    void allowsOrRefusesAsEachRuleSays() {
        Node node = node(HASTY, POLICIES);
        fail(node);
        Claim[] open = node.claims("open", "ann");
        assertThat(node.admitted("open", "ann", 5)).isEqualTo(5);
        assertThat(node.decide(node.claims("a", "ann"), node.claims("shut", "ann")))
                .isEqualTo(Outcome.UNAVAILABLE);
        assertThat(node.decide(open, node.claims("a", "ann"))).isEqualTo(Outcome.ADMITTED);
        assertThat(open[0].source()).isEqualTo(Claim.Source.NONE);
        assertThat(node.peek("a", "ann").remaining()).isEqualTo(29);
    }

    @Test
    void keepsTheRefusalsThatItKnows() throws Exception {
        Node node = node(HASTY, POLICIES);
        node.admitted("few", "ann", 3);
        fail(node);
        Thread.sleep(Refusals.TRUST / 1_000_000);
        assertThat(node.decide(node.claims("a", "ann"), node.claims("few", "ann")))
                .isEqualTo(Outcome.REFUSED);
        assertThat(node.peek("few", "ann").retryIn()).isGreaterThan(86_000_000_000L);
        assertThat(node.peek("a", "ann").remaining()).isEqualTo(30);
    }

    @Test
    void keepsTheBansThatItKnowsAndBeginsNewOnes() {
        server.nodes.add("second");
        Node node = node(HASTY, POLICIES);
        long hour = 3_600_000_000L;
        node.decide(node.claims(Algorithm.BAN, "ann", hour, Role.TAKE));
        fail(node);
        assertThat(node.decide(node.claims(Algorithm.BAN, "bob", hour, Role.TAKE)))
                .isEqualTo(Outcome.ADMITTED);
        for (String user : List.of("ann", "bob")) {
            Claim[] check = node.claims(Algorithm.BAN, user, 1, Role.CHECK);
            assertThat(node.decide(node.claims("a", user, Role.RESERVE), check)).isEqualTo(Outcome.REFUSED);
            assertThat(check[0].retryIn()).isBetween(hour / 2, hour);
        }
        assertThat(node.decide(node.claims(Algorithm.LEASE, "ann", 77, Role.TAKE)))
                .isEqualTo(Outcome.ADMITTED);
        assertThat(node.decide(node.claims(Algorithm.LEASE, "ann", 78, Role.TAKE)))
                .isEqualTo(Outcome.REFUSED);
    }

    @Test
    void givesBackALateReservationSinceItsRefundGoesToTheFallback() {
        Node node = node(HASTY, POLICIES);
        server.freeze("user=slow"::equals);
        assertThat(node.decide(node.claims("a", "slow", Role.RESERVE), node.claims("few", "slow")))
                .isEqualTo(Outcome.ADMITTED);
        server.thaw();
        assertThat(node.peek("few", "slow").remaining()).isEqualTo(1);
        assertThat(node.peek("a", "slow").remaining()).isEqualTo(30);
    }

    @Test
    void refundsToItsShareAndSaysThatAResetFailed() {
        Node node = node(HASTY, POLICIES);
        fail(node);
        Claim[] charged = node.claims("few", "ann");
        node.decide(charged);
        assertThat(charged[0].source()).isEqualTo(Claim.Source.FALLBACK);
        node.store().refund(charged).join();
        assertThat(node.admitted("few", "ann", 5)).isEqualTo(2);
        assertThatThrownBy(node.store().reset(charged)::join).hasMessageContaining("unavailable: gone away");
    }

    @Test
    void recoversForgetsItsOwnRefusalsAndLogsEachChangeOnce() throws Exception {
        Node node = node(HASTY, POLICIES);
        fail(node);
        assertThat(node.admitted("few", "ann", 5)).isEqualTo(2);
        Thread.sleep(2 * HASTY.toMillis());
        server.failure = null;
        awaitLog(node, "store is back");
        assertThat(node.admitted("few", "ann", 5)).isEqualTo(2);
        assertThat(node.log())
                .containsExactly(
                        "INFO The simulated store is connected, and limits are shared.",
                        "WARNING The simulated store is unavailable, and on-failure applies until it is back: gone away",
                        "INFO The simulated store is back, and limits are shared.");
    }

    @Test
    void stopsWaitingForASilentStore() {
        Node node = node(HASTY, POLICIES);
        server.freeze(shard -> true);
        assertThat(node.admits("a", "ann")).isTrue();
        awaitLog(node, "no reply within the timeout");
        assertThat(node.store().decide(node.claims("a", "ann"), 0)).isCompletedWithValue(Outcome.ADMITTED);
    }

    @Test
    void aLateDecisionFallsBackAloneAndIsChargedOnce() {
        Node node = node(HASTY, POLICIES);
        server.freeze("user=slow"::equals);
        Claim[] late = node.claims("a", "slow");
        assertThat(node.decide(late)).isEqualTo(Outcome.ADMITTED);
        assertThat(node.peek("a", "ann").source()).isEqualTo(Claim.Source.STORE);
        awaitLog(node, "on-failure made 1 decisions");
        server.thaw();
        assertThat(late[0].source()).isEqualTo(Claim.Source.FALLBACK);
        Claim stored = node.peek("a", "slow");
        assertThat(stored.source()).isEqualTo(Claim.Source.STORE);
        assertThat(stored.remaining()).isEqualTo(29);
    }

    @Test
    void givesBackWhatWasChargedForARequestThatWasNotLetThrough() {
        Node node = node(HASTY, POLICIES);
        server.freeze("user=slow"::equals);
        assertThat(node.decide(node.claims("a", address("192.0.2.1"), 1), node.claims("shut", "slow")))
                .isEqualTo(Outcome.UNAVAILABLE);
        server.thaw();
        eventually(
                "the address has its permit",
                () -> node.peek("a", address("192.0.2.1")).remaining() == 30);
        eventually("the user has its permit", () -> node.peek("shut", "slow").remaining() == 9);
    }

    @Test
    void anotherShardEndsAnOutageWhileTheListOfNodesIsAway() {
        server.nodes.addAll(List.of("second", "third"));
        Node node = node(HASTY, POLICIES);
        fail(node);
        server.freeze(shard -> shard.equals("heartbeat") || shard.equals("user=slow"));
        server.failure = null;
        awaitLog(node, "store is back");
        eventually("keys are exact", () -> node.peek("a", "ann").source() == Claim.Source.STORE);
        assertThat(node.peek("a", "slow").remaining()).isEqualTo(10);
    }

    @Test
    void aLateReplyDoesNotUndoAResetThroughAnotherNode() throws Exception {
        Node here = node(HASTY, POLICIES);
        Node there = node(PATIENT, POLICIES);
        there.admitted("few", "ann", 2);
        eventually("it is refused", () -> !here.admits("few", "ann"));
        there.store().reset(there.claims("few", "ann")).join();
        Thread.sleep(1100);
        eventually("the store answers", () -> here.peek("a", "bob").source() == Claim.Source.STORE);
        server.freeze("user=ann"::equals);
        assertThat(here.admits("few", "ann")).isTrue();
    }

    @Test
    void startsWithoutItsStoreButNotWithWrongSettings() {
        server.failure = new IllegalStateException("absent");
        Node node = node(HASTY, POLICIES);
        assertThat(node.admitted("a", "ann", 40)).isEqualTo(30);
        server.failure = null;
        awaitLog(node, "store is back");
        server.failure = new RulesException("wrong password");
        assertThatThrownBy(() -> node(HASTY, POLICIES))
                .isInstanceOf(RulesException.class)
                .hasMessage("wrong password");
    }

    @Test
    void answersThoseWhoWaitWhenItIsClosed() {
        Node node = node(PATIENT, POLICIES);
        server.freeze(shard -> true);
        CompletableFuture<Outcome> waiting = node.store().decide(node.claims("shut", "ann"), 0);
        node.close();
        assertThat(waiting).isCompletedWithValue(Outcome.UNAVAILABLE);
        assertThat(node.admits("a", "ann")).isTrue();
    }

    @Test
    void aPauseOfThisJvmIsNotTheStoresFault() throws Exception {
        Deadlines deadlines = new Deadlines(Duration.ofMillis(100), System::nanoTime);
        AtomicInteger expiries = new AtomicInteger();
        deadlines.watch(new CompletableFuture<>(), expiries::incrementAndGet);
        Thread.sleep(300);
        deadlines.tick();
        assertThat(expiries).hasValue(0);
        for (int i = 0; i < 8; i++) {
            Thread.sleep(deadlines.tickLength().toMillis());
            deadlines.tick();
        }
        assertThat(expiries).hasValue(1);
    }
}
