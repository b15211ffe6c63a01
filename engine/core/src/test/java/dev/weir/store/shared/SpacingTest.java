package dev.weir.store.shared;

import static dev.weir.store.shared.SharedStore.DEFAULT_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.store.Claim;
import dev.weir.store.Claim.Role;
import dev.weir.store.shared.Operation.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a call leaves while another is in flight. */
class SpacingTest extends Simulation {
    private static final long FAR = 4 * Spacing.DISTANT;

    private final List<CompletableFuture<Void>> replies = new ArrayList<>();
    private long now;
    private Lanes lanes;
    private Claim claim;

    @BeforeEach
    void connect() {
        claim = node(PATIENT, "a: {limit: 99/day}").claims("a", "ann")[0];
        Deadlines deadlines = new Deadlines(DEFAULT_TIMEOUT, () -> now);
        Health health = new Health("simulated", "", deadlines, (level, line) -> {});
        lanes = new Lanes(server.backend(""), deadlines, health, new Spacing(() -> now));
        server.anyOrder = true;
        server.freeze("ann"::equals);
    }

    @Test
    void aDistantStoreGetsSomeEvenlySpacedCalls() {
        learn(FAR);
        for (int i = 0; i < 20; i++) {
            send(Kind.PEEK, Role.TAKE);
            now += FAR / Spacing.MOST_CALLS / 2;
        }
        assertThat(server.calls).extracting(List::size).containsExactly(1, 2, 2, 2);
        server.release();
        server.release();
        assertThat(server.calls).extracting(List::size).containsExactly(1, 2, 2, 2, 13);
        assertThat(replies).allMatch(CompletableFuture::isDone);
    }

    @ParameterizedTest
    @CsvSource({"true, 299999", "false, 5000000"})
    void aNearbyStoreOrOneThatNeedsTheOrderGetsOne(boolean anyOrder, long roundTrip) {
        server.anyOrder = anyOrder;
        learn(roundTrip);
        send(Kind.PEEK, Role.TAKE);
        now += 100 * FAR;
        send(Kind.PEEK, Role.TAKE);
        assertThat(server.calls).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"REFUND, TAKE", "RESET, TAKE", "CHARGE, FORCE"})
    void nothingOvertakesASettlement(Kind kind, Role role) {
        learn(FAR);
        send(Kind.CHARGE, Role.TAKE);
        now += FAR;
        send(kind, role);
        now += FAR;
        send(Kind.CHARGE, Role.TAKE);
        assertThat(server.calls).hasSize(2);
        server.releaseFirst();
        assertThat(server.calls).hasSize(2);
        server.releaseFirst();
        assertThat(replies).extracting(CompletableFuture::isDone).containsExactly(true, true, true, false);
        assertThat(server.calls).hasSize(3);
    }

    private void learn(long roundTrip) {
        send(Kind.PEEK, Role.TAKE);
        now += roundTrip;
        server.release();
        server.calls.clear();
    }

    private void send(Kind kind, Role role) {
        Operation operation = new Operation(kind, List.of(new Item(claim.again(1, role), "ann")), 0, 0);
        replies.add(lanes.send("ann", operation, () -> false));
    }
}
