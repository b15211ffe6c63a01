package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Only under load do requests pass at a glance, since the first few hundred of a second are all sampled. */
class GlanceTest {
    private static final String RULES = """
            trusted-proxies: none
            deny: [192.0.2.9]
            allow: [192.0.2.8]
            rules:
              site: {limit: [30/s, 900/min], ban: {first: 2s, max: 4s}}
              api:
                match: /api/**
                by: user | ip
                algorithm: token-bucket
                tiers: [{when: user, limit: 9/s}, {limit: 4/s}]
              item: {match: "/item/{id}", by: "path:id", limit: 5/s, cost: 2}
              trial: {match: /trial, limit: 1/s, mode: shadow}
              shut: {match: /shut, closed: true}
              free: {match: /free, limit: unlimited}
            """;

    /** A shadow rule changes no verdict, but takes every request to a hearing. */
    private static final String HEARD = RULES + "  all: {limit: 1/s, mode: shadow}";

    private static final List<String> PATHS = List.of("/", "/api/a", "/item/1", "/item/2", "/trial", "/shut", "/free");

    @Test
    void givesTheVerdictsOfAHearing() {
        Site glancing = new Site(RULES);
        Site hearing = new Site(HEARD);
        Random random = new Random(1);
        Set<Integer> statuses = new HashSet<>();
        for (int i = 0; i < 100_000; i++) {
            Call call = call(random);
            Verdict verdict = glancing.send(call);
            assertThat(verdict).as("request %d", i).isEqualTo(hearing.send(call));
            statuses.add(Site.status(verdict));
            Duration pause = Duration.ofMillis(random.nextInt(14));
            glancing.clock.advance(pause);
            hearing.clock.advance(pause);
        }
        assertThat(statuses).containsExactlyInAnyOrder(200, 403, 429, 503);
    }

    @Test
    void aSecondVerdictChargesNothing() {
        Site site = new Site("rules: {site: {limit: 20000/day}}");
        for (int i = 0; i < 20_000; i++) {
            Visit visit = site.gate.open(Call.get("/"));
            assertThat(List.of(visit.await(null), visit.await(null))).allMatch(Verdict.Pass.class::isInstance);
        }
        assertThat(site.status(Call.get("/"))).isEqualTo(429);
    }

    private static Call call(Random random) {
        boolean preflight = random.nextInt(20) == 0;
        Call call = new Call((preflight ? "OPTIONS " : "GET ") + PATHS.get(random.nextInt(PATHS.size())))
                .from("192.0.2." + (4 + random.nextInt(6)));
        if (preflight) {
            return call.withHeader("Origin", "https://a.test").withHeader("Access-Control-Request-Method", "GET");
        }
        if (random.nextInt(4) == 0) {
            call.withHeader("Authorization", "Basic x");
        }
        return random.nextBoolean() ? call : call.with("user", "user" + random.nextInt(2));
    }
}
