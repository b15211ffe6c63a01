package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.gate.Call;
import dev.weir.node.Running;
import dev.weir.report.Order;
import dev.weir.report.Report;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What operators see and do across nodes. The real stores' boards have a contract of their own. */
class FleetTest {
    private static final String RULES = """
            trusted-proxies: none
            rules:
              api: {match: /api, by: header:X-Key, limit: 2/h, ban: {first: 10min, max: 1h}}
            """;
    private static final Call API = Call.get("/api").withHeader("X-Key", "t");

    private final SimulatedServer server = new SimulatedServer();

    @TempDir
    Path folder;

    private Running a;
    private Running b;

    private Running start(String name) {
        return new Running(folder.resolve(name), RULES, builder -> builder.storeClient(server));
    }

    @BeforeEach
    void startNodes() {
        a = start("a");
        b = start("b");
    }

    @AfterEach
    void stopNodes() {
        a.close();
        b.close();
    }

    @Test
    void oneNodeSeesAnothersBanAndLiftsItByItsDigest() {
        assertThat(b.passes(3, API)).isEqualTo(2);
        eventually("a sees b's ban", () -> !a.desk.nodes().get(1).bans().isEmpty());
        Report seen = a.desk.nodes().get(1);
        assertThat(seen.rules()).isEqualTo(b.desk.getReport().rules());
        assertThat(seen.store().calls()).isPositive();

        a.desk.lift("ann", "api", seen.bans().get(0).key());
        assertThat(b.desk.getReport().bans()).isEmpty();
        eventually("b admits the key", () -> b.status(API) == 200);
        b.close();
        assertThat(a.desk.nodes()).hasSize(1);
    }

    @Test
    void anOrderReachesRunningNodesAndHoldsForANewOnesFirstRequest() {
        assertThat(a.desk.close("ann", "/api", 3600)).isTrue();
        eventually("b has it", () -> !b.desk.getOrders().isEmpty());
        assertThat(b.status(API)).isEqualTo(503);
        try (Running late = start("c")) {
            assertThat(late.status(API)).isEqualTo(503);
        }
        b.desk.reopen("bob", "/api");
        eventually("a reopens", () -> a.status(API) == 200);
    }

    @Test
    void anOrderInAnOutageHoldsHereAtOnceAndElsewhereAfterwards() {
        server.failure = new IllegalStateException("gone");
        eventually("the outage is noticed", () -> !a.desk.getReport().store().up());
        assertThat(a.desk.ban("ann", "127.0.0.1", 3600)).isFalse();
        assertThat(a.status(Call.get("/"))).isEqualTo(429);
        assertThatThrownBy(() -> a.desk.reset("ann", "", "t", "")).isInstanceOf(IllegalStateException.class);
        assertThat(a.desk.getReport().store().cause()).isEqualTo("gone");

        server.failure = null;
        eventually("b has it", () -> b.status(Call.get("/")) == 429);
    }

    @Test
    void ordersThatTheStoreLosesArePostedAgainButNotOneThatWasLifted() {
        a.desk.ban("ann", "192.0.2.1", 3600);
        a.desk.ban("ann", "192.0.2.2", 3600);
        eventually("b has both", () -> b.desk.getOrders().size() == 2);
        a.desk.lift("ann", "", "192.0.2.2");
        eventually("b has one", () -> b.desk.getOrders().size() == 1);

        server.loseBoards();
        eventually("a new node gets it", () -> {
            try (Running late = start("c")) {
                return !late.desk.getOrders().isEmpty();
            }
        });
        assertThat(b.desk.getOrders()).map(Order::subject).containsExactly("192.0.2.1");
    }

    @Test
    void anOrderThatIsLiftedWhileTheStoreIsAwayStaysLiftedWhenThatComesBackEmpty() {
        a.desk.ban("ann", "192.0.2.1", 3600);
        eventually("b has it", () -> b.desk.getOrders().size() == 1);
        server.failure = new IllegalStateException("gone");
        eventually("the outage is noticed", () -> !a.desk.getReport().store().up());
        a.desk.lift("ann", "", "192.0.2.1");
        server.loseBoards();

        server.failure = null;
        eventually("b lifts it", () -> b.desk.getOrders().isEmpty());
        assertThat(a.desk.getOrders()).isEmpty();
    }

    @Test
    void aChangedLimitEndsARememberedRefusalAndANewRuleIsShared() {
        String rules = "rules: {r: {limit: %d/h}}\n";
        a.reload(rules.formatted(2));
        b.reload(rules.formatted(2));
        assertThat(a.passes(1, API) + b.passes(9, API)).isEqualTo(2);
        b.reload(rules.formatted(3));
        assertThat(b.passes(9, API)).isEqualTo(1);
    }
}
