package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class ChargingTest {

    @Test
    void aRefusedRequestDrainsNoOtherLimit() {
        Site site = new Site("rules: {all: {by: global, limit: 10/min}, each: {by: user, limit: 1/min}}");

        assertThat(site.passes(20, user("a"))).isEqualTo(1);
        for (int i = 0; i < 9; i++) {
            assertThat(site.status(user("b" + i))).isEqualTo(200);
        }
        assertThat(site.status(user("c"))).isEqualTo(429);
    }

    @Test
    void allOrNothingHoldsUnderContention() throws Exception {
        Site site = new Site("""
                rules:
                  all: {by: global, limit: 1000/min, algorithm: token-bucket}
                  each: {by: user, limit: [10/min, 50/h]}
                """);
        AtomicIntegerArray passes = new AtomicIntegerArray(100);

        int total = Crowd.count(
                64, 500, i -> site.status(user("u" + i % 100)) == 200 && passes.incrementAndGet(i % 100) > 0);

        assertThat(total).isEqualTo(1000);
        for (int i = 0; i < 100; i++) {
            assertThat(passes.get(i)).isEqualTo(10);
        }
    }

    @Test
    void aRefusalBehindAuthenticationGivesBackTheEarlierCharge() {
        Site site = new Site("rules: {all: {by: global, limit: 2/min}, each: {by: user, limit: 1/min}}");
        for (int i = 0; i < 5; i++) {
            Visit visit = site.gate.open(user("a"));
            assertThat(Site.status(visit.await(null))).isEqualTo(200);
            assertThat(visit.needsIdentity()).isTrue();
            assertThat(Site.status(visit.await(user("a")))).isEqualTo(i == 0 ? 200 : 429);
            assertThat(visit.needsIdentity()).isFalse();
        }

        assertThat(site.statuses(user("b"), user("c"))).containsExactly(200, 429);
    }

    @Test
    void retryAfterIsTheLongestWaitRoundedUpAndTrue() {
        Site site = new Site("rules: {a: {limit: 1/10s}, b: {limit: [1/min, 5/day]}}");
        site.send(Call.get("/"));

        assertThat(header(site.send(Call.get("/")), "Retry-After")).isEqualTo("60");
        site.clock.advance(Duration.ofMillis(59_700));
        assertThat(header(site.send(Call.get("/")), "Retry-After")).isEqualTo("1");
        site.clock.advance(Duration.ofSeconds(1));
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void aRequestTakesItsCost() {
        assertThat(new Site("rules: {r: {limit: 10/min, cost: 3}}").passes(9, Call.get("/")))
                .isEqualTo(3);
    }

    @Test
    void theFirstTierThatAppliesSetsTheLimit() {
        Site site = new Site("""
                rules:
                  api:
                    by: user | ip
                    tiers:
                      - {when: "role:staff", limit: unlimited}
                      - {when: "attribute:plan=pro", limit: 6/min}
                      - {when: user, limit: 4/min}
                      - {limit: 2/min}
                """);

        assertThat(site.passes(9, user("a").with("role", "staff"))).isEqualTo(9);
        assertThat(site.passes(9, user("b").with("attribute:plan", "pro"))).isEqualTo(6);
        assertThat(site.passes(9, user("c").with("attribute:plan", "free"))).isEqualTo(4);
        assertThat(site.passes(9, Call.get("/"))).isEqualTo(2);
    }

    @Test
    void aChangeOfTierKeepsTheUse() {
        Site site = new Site("""
                rules: {api: {by: user, limit: 3/min, tiers: [{when: "role:pro", limit: 100/min}]}}""");
        site.passes(5, user("a").with("role", "pro"));

        assertThat(site.status(user("a"))).isEqualTo(429);
        assertThat(site.passes(200, user("a").with("role", "pro"))).isEqualTo(95);
    }

    @Test
    void aShadowRuleReportsButChangesNothing() {
        Site site = new Site("rules: {trial: {limit: 1/min, mode: shadow}, real: {limit: 3/min}}");

        assertThat(header(site.send(Call.get("/")), "X-RateLimit-Remaining")).isEqualTo("2");
        assertThat(site.passes(3, Call.get("/"))).isEqualTo(2);
        assertThat(site.log)
                .extracting(line -> line.replaceAll(" (address|route|key|cause)=\\S+", ""))
                .containsExactly(
                        "weir shadow-refused rule=trial", "weir shadow-refused rule=trial", "weir refused rule=real");
    }

    @Test
    void aShadowFileRefusesNothingAndDelaysNothing() {
        Site site = new Site("""
                mode: shadow
                deny: 127.0.0.1
                rules: {r: {limit: 1/day, algorithm: leaky-bucket, burst: 2}}""");

        assertThat(site.passes(3, Call.get("/"))).isEqualTo(3);
        assertThat(site.log).filteredOn(line -> line.contains("rule=deny")).hasSize(3);
        assertThat(site.log).filteredOn(line -> line.contains("rule=r ")).hasSize(1);
    }

    @Test
    void aFloodOfRefusalsLogsLittleAndSaysWhatItLeftOut() {
        Site site = new Site("rules: {r: {limit: 1/day}}");

        site.passes(101, Call.get("/"));
        site.clock.advance(Duration.ofSeconds(1));
        site.send(Call.get("/"));

        assertThat(site.log).hasSize(21).last().asString().endsWith(" skipped=80");
    }

    private static Call user(String name) {
        return Call.get("/").with("user", name);
    }
}
