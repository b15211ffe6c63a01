package dev.weir.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.gate.Call;
import dev.weir.gate.Verdict;
import dev.weir.gate.Visit;
import dev.weir.order.Orders;
import dev.weir.report.Order;
import dev.weir.report.Report;
import dev.weir.report.Usage;
import dev.weir.report.WeirMXBean;
import dev.weir.request.Header;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeskTest extends Nodes {
    private static final Call ORDER = Call.get("/orders/1").from("203.0.113.7");
    private static final Call API = Call.get("/api").withHeader("X-Key", "Token+1");

    private Running node;

    @BeforeEach
    void startNode() {
        node = start("""
                trusted-proxies: none
                allow: 192.0.2.10
                rules:
                  orders: {match: "/orders/{id}", by: ip + route, limit: 2/min, ban: {first: 10min, max: 1h}}
                  api: {match: /api, by: header:X-Key, limit: 2/h, ban: {first: 10min, max: 1h}}
                  plans: {match: /plans, by: user | ip, tiers: [{when: user, limit: 9/h}, {limit: 2/h}], budget: 10s/min}
                  either: {match: /either, by: header:X-Key | user, limit: 9/h}
                  login: {match: /login, login: {account: "field:email"}, success: {location: /home}}
                limiters:
                  sms: {limit: 3/day}
                """);
    }

    @Test
    void aLookUpFindsAnAddressInKeysOfSeveralPartsAndABan() {
        node.passes(3, ORDER);
        String key = "ip=203.0.113.7+route=/orders/%7bid%7d";
        assertThat(node.desk.lookUp(" 203.0.113.7 ", ""))
                .containsExactly(
                        new Usage("orders", key, "2/1min", "2", 60, 60), new Usage("orders", key, "ban", "1", 600, 600))
                .isEqualTo(node.desk.lookUp(key, ""));
        assertThat(node.desk.lookUp("203.0.113.8", "")).isEmpty();
    }

    @Test
    void aLookUpTakesPlainValuesAsClientsSendThem() {
        node.status(
                new Call("POST /login").withForm("email=Bob%2Bx@example.com").from("2001:db8::5"));
        node.serve(Call.get("/plans").with("user", "ann"), Duration.ofMillis(1500), 200);
        node.weir.limiter("sms").tryAcquire("+44 20");

        assertThat(node.desk.lookUp("BOB+x@example.com", "")).map(Usage::limit).containsExactly("per-account 20/1h");
        assertThat(node.desk.lookUp("field:email=BOB+x@example.com", "")).hasSize(1);
        assertThat(node.desk.lookUp("2001:db8::9", "bob+x@example.com"))
                .map(Usage::limit)
                .containsExactly("5/1min");
        assertThat(node.desk.lookUp("2001:db8::9", ""))
                .map(Usage::limit)
                .contains("per-address 30/1min", "per-network 100/1min");
        assertThat(node.desk.lookUp("ann", ""))
                .map(Usage::limit, Usage::used)
                .containsExactly(tuple("tier 9/1h", "1"), tuple("tier 2/1h", "1"), tuple("budget 10s/1min", "1.5s"));
        assertThat(node.desk.lookUp("+44 20", "")).map(Usage::rule).containsExactly("limiter/sms");
    }

    @ParameterizedTest
    @CsvSource({"Bob@example.com", "203.0.113.7"})
    void aLockedOutUserIsFoundAndFreedByTheAccountOrTheAddressAlone(String known) {
        Supplier<Call> bob =
                () -> new Call("POST /login").withForm("email=bob@example.com").from("203.0.113.7");
        Supplier<Call> eve =
                () -> new Call("POST /login").withForm("email=eve@example.com").from("203.0.113.9");
        for (int i = 0; i < 6; i++) {
            node.status(bob.get());
            node.status(eve.get());
        }
        assertThat(node.desk.lookUp(known, "")).map(Usage::limit).contains("ban", "5/1min");

        node.desk.reset("ann", "", known, "");
        assertThat(node.status(bob.get())).isEqualTo(200);
        assertThat(node.status(eve.get())).isEqualTo(429);
    }

    @Test
    void aResetByAccountDoesNotFreeItsGuessersToo() {
        for (String address : List.of("203.0.113.7", "203.0.113.9")) {
            for (int i = 0; i < 6; i++) {
                node.status(new Call("POST /login").withForm("email=bob").from(address));
            }
        }
        assertThatThrownBy(() -> node.desk.reset("ann", "", "bob", "")).hasMessageContaining("from 2 addresses");
        node.desk.reset("ann", "", "bob", "203.0.113.7");
        assertThat(node.desk.getReport().bans()).map(Report.Ban::address).containsExactly("203.0.113.9");
    }

    @Test
    void aResetIsForOneRuleOrAllAndLogsNoSecret() {
        node.passes(3, API.from("203.0.113.7"));
        node.passes(3, ORDER);
        node.passes(3, Call.get("/plans").from("203.0.113.7"));

        node.desk.reset("ann", "plans", "203.0.113.7", "");
        assertThat(node.desk.lookUp("203.0.113.7", "")).map(Usage::rule).containsOnly("orders");
        assertThat(node.desk.reset("ann\nb", "", "Token+1", "")).hasSize(2);
        assertThat(node.status(API)).isEqualTo(200);
        assertThat(node.log.get(node.log.size() - 1))
                .matches("weir action=reset by=ann%0ab key=\"header:x-key=#\\w{32}\"");
    }

    @Test
    void aListedBanIsLiftedByItsDigestAndTheClientGetsThrough() {
        node.passes(3, API);
        Report.Ban ban = node.desk.getReport().bans().get(0);
        assertThat(ban.secondsLeft()).isEqualTo(600);

        assertThat(node.desk.lift("ann", ban.rule(), ban.key())).isTrue();
        assertThat(node.passes(2, API)).isEqualTo(2);
        assertThat(node.desk.getReport().bans()).isEmpty();
        assertThat(node.rule("api").banned()).isEqualTo(1);
    }

    @Test
    void aNetworkIsBannedOnAllRoutesUntilItsTimeIsUpButAnAllowedAddressNever() {
        node.desk.ban("ann", "192.0.2.0/24", 90);
        node.clock.advance(Duration.ofSeconds(30));
        Verdict verdict = node.serve(Call.get("/anything").from("192.0.2.200"), Duration.ZERO, 200);

        assertThat(verdict.headers()).contains(new Header("Retry-After", "60"));
        assertThat(node.status(Call.get("/").from("192.0.2.10"))).isEqualTo(200);
        assertThat(node.status(Call.get("/").from("192.0.3.1"))).isEqualTo(200);
        assertThat(node.desk.getOrders()).containsExactly(new Order("ban", "192.0.2.0/24", "ann", 60));
        assertThat(node.log).startsWith("weir action=ban by=ann subject=\"192.0.2.0/24\" seconds=90");
        node.clock.advance(Duration.ofSeconds(60));
        assertThat(node.status(Call.get("/").from("192.0.2.200"))).isEqualTo(200);
        assertThat(node.desk.getOrders()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "user=a b, /plans",
        "user=a%20b, /plans",
        "header:x-key=Token+1, /api",
        "ip=2001:db8::/64, /",
        "2001:DB8::7, /",
        "2001:db8::1/128, /",
        "user=a b, /either"
    })
    void aBanHoldsAcrossAReloadUntilItIsLiftedAsListed(String subject, String path) throws Exception {
        Call banned = Call.get(path)
                .with("user", "a b")
                .withHeader("X-Key", "Token+1")
                .from("2001:db8::1");
        node.desk.ban("ann", subject, 3600);
        node.reload(Files.readString(node.file) + "# changed\n");
        assertThat(node.status(banned)).isEqualTo(429);
        assertThat(node.status(Call.get(path).with("user", "a").withHeader("X-Key", "token+1")))
                .isEqualTo(200);

        node.desk.lift("ann", "", node.desk.getOrders().get(0).subject());
        assertThat(node.status(banned)).isEqualTo(200);
        assertThat(node.log.toString()).doesNotContain("Token");
    }

    @Test
    void aClosedRouteIs503AndCostsNothingButTheConsoleIsSpared() {
        node.desk.spare("console", "/weir");
        node.desk.close("ann", "get /**", 3600);
        assertThat(node.passes(5, ORDER)).isZero();
        assertThat(node.status(Call.get("/weirdo"))).isEqualTo(503);
        assertThat(node.status(Call.get("/weir/../orders/1"))).isEqualTo(503);
        assertThat(node.status(Call.get("/weir"))).isEqualTo(200);
        assertThat(node.status(Call.get("/weir/api"))).isEqualTo(200);
        assertThat(node.status(new Call("POST /"))).isEqualTo(200);

        node.desk.reopen("ann", "GET /**");
        assertThat(node.passes(2, ORDER)).isEqualTo(2);
    }

    @Test
    void underTheConsolesPathOnlyWhatItVouchesForUsesUpNoLimit() {
        node.reload("rules: {site: {limit: 3/day}}\n");
        node.desk.spare("console", "/weir");
        Call poll = Call.get("/weir/api/status");
        for (int i = 0; i < 10; i++) {
            Visit visit = node.weir.gate().open(poll);
            assertThat(visit.await(poll)).isInstanceOf(Verdict.Pass.class);
            visit.complete(new Running.Answered(200, WeirMXBean.OPERATOR));
        }
        assertThat(node.passes(3, poll)).isEqualTo(3);
        assertThat(node.status(poll)).isEqualTo(429);
    }

    @Test
    void whatCannotWorkIsRefusedWithItsCause() {
        assertThatThrownBy(() -> node.desk.ban("ann", "alice", 60)).hasMessageContaining("such as user=alice");
        assertThatThrownBy(() -> node.desk.ban("ann", "192.0.2.10", 60)).hasMessageContaining("'allow'");
        assertThatThrownBy(() -> node.desk.ban("ann", "192.0.2.7/24", 60)).hasMessageContaining("192.0.2.0/24");
        assertThatThrownBy(() -> node.desk.ban("ann", "route=/orders/{id}", 60))
                .hasMessageContaining("close the route");
        assertThatThrownBy(() -> node.desk.ban("ann", "192.0.2.1", 0)).hasMessageContaining("from a second");
        assertThatThrownBy(() -> node.desk.ban(" ", "192.0.2.1", 9)).hasMessage("a name is missing");
        assertThatThrownBy(() -> node.desk.close("ann", "reports", 60)).hasMessageContaining("is not a route");
        assertThatThrownBy(() -> node.desk.reopen("ann", "/reports")).hasMessage("there is no order to close /reports");
        assertThatThrownBy(() -> node.desk.lift("ann", "login", "nobody")).hasMessageContaining("no ban on that key");
        assertThatThrownBy(() -> node.desk.reset("ann", "odrers", "a", ""))
                .hasMessageContaining("no rule of that name");
        assertThatThrownBy(() -> node.desk.lookUp("header:x-key=#" + "0".repeat(32), ""))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("plain value");
        assertThat(node.log).isEmpty();
    }

    @Test
    void liftingAnAddressInABannedNetworkNamesThatOrder() {
        node.desk.ban("ann", "203.0.113.0/24", 60);
        assertThatThrownBy(() -> node.desk.lift("ann", "", "203.0.113.7"))
                .hasMessageContaining("banned as part of 203.0.113.0/24");
        assertThatThrownBy(() -> node.desk.lift("ann", "", "203.0.112.0/23"))
                .hasMessage("there is no order to ban 203.0.112.0/23");
        assertThat(node.desk.getOrders()).hasSize(1);
    }

    @Test
    void aPurgeOnALoneNodeHoldsEverywhere() {
        assertThat(node.desk.purge("ann", "all", "")).isTrue();
    }

    @Test
    void ordersHaveALimit() {
        for (int i = 0; i < Orders.MOST; i++) {
            node.desk.ban("ann", "10.0." + i / 256 + "." + i % 256, 60);
        }
        assertThatThrownBy(() -> node.desk.ban("ann", "10.1.0.0", 60)).hasMessageContaining("1000 orders already");
        assertThat(node.desk.ban("ann", "10.0.0.0", 600)).isTrue();
    }
}
