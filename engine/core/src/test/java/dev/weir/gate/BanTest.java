package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BanTest {
    private static final String RULES =
            "trusted-proxies: none\nrules:\n  r: {limit: 1/s, ban: {first: 1min, max: 1h}}\n";

    private Site site = new Site(RULES);

    @Test
    void eachOffenceDoublesTheBanUpToTheMost() {
        List<Long> minutes = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Duration ban = offend();
            minutes.add(ban.toMinutes());
            site.clock.advance(ban);
        }

        assertThat(minutes).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
    }

    @Test
    void requestsDuringABanDoNotLengthenIt() {
        offend();
        for (int second = 1; second < 60; second++) {
            site.clock.advance(Duration.ofSeconds(1));
            assertThat(header(site.send(Call.get("/")), "Retry-After")).isEqualTo(String.valueOf(60 - second));
        }
        site.clock.advance(Duration.ofSeconds(1));

        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void aParallelBurstIsOneOffence() throws Exception {
        assertThat(Crowd.count(64, 5, i -> site.status(Call.get("/")) == 200)).isEqualTo(1);

        assertThat(header(site.send(Call.get("/")), "Retry-After")).isEqualTo("60");
    }

    @Test
    void theLevelIsForgottenAfterAQuietMax() {
        site.clock.advance(offend().plusMinutes(59));
        Duration second = offend();
        site.clock.advance(second.plusHours(1));

        assertThat(second).hasMinutes(2);
        assertThat(offend()).hasMinutes(1);
    }

    @Test
    void anotherRulesRefusalIsNoOffence() {
        site = new Site(RULES.replace("1/s", "9/s") + "  all: {by: global, limit: 1/s}");

        assertThat(offend()).hasSeconds(1);
    }

    @Test
    void aRefusalForConcurrencyIsNoOffence() {
        site = new Site(RULES.replace("1/s", "9/s, concurrency: {max: 1, queue: 0}"));
        Visit atWork = site.begin(Call.get("/"));

        assertThat(site.status(Call.get("/"))).isEqualTo(429);
        atWork.complete(Ending.OK);
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void aKeyThatStrangersShareIsNeverBanned() {
        site = new Site(RULES.replace("limit:", "by: 'query:account | ip', limit:"));
        site.send(Call.get("/?account=bob"));

        assertThat(header(site.send(Call.get("/?account=bob")), "Retry-After")).isEqualTo("1");
        assertThat(offend()).hasMinutes(1);
    }

    @Test
    void bansHoldWhenAFloodFillsTheStore() {
        site = new Site(RULES + "store: {memory: {max-size: 600KB}}");
        offend();

        for (int i = 0; i < 200_000; i++) {
            site.send(Call.get("/").from("10." + (i >> 16) + "." + ((i >> 8) & 255) + "." + (i & 255)));
        }
        site.clock.advance(Duration.ofSeconds(30));

        assertThat(header(site.send(Call.get("/")), "Retry-After")).isEqualTo("30");
    }

    private Duration offend() {
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
        return Duration.ofSeconds(Long.parseLong(header(site.send(Call.get("/")), "Retry-After")));
    }
}
