package dev.weir.gate;

import static dev.weir.gate.Site.header;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DefenceTest {
    private final List<Long> waits = new ArrayList<>();

    @Test
    void noBodyIsReadForAnAddressOverItsLimitOrForOtherRoutes() {
        Site site = new Site("""
                rules:
                  address: {limit: 1/h, match: /contact}
                  contact: {match: /contact, by: "field:email", limit: 9/h}""");
        List<Call> calls = List.of(form("/other", "a=b"), form("/contact", "email=a"), form("/contact", "email=b"));

        assertThat(calls).extracting(site::status).containsExactly(200, 200, 429);
        assertThat(calls).extracting(Call::bodyWasRead).containsExactly(false, true, false);
    }

    @Test
    void onceABodyWasReadARefusalGivesBackAllButTheAddressesCharge() {
        Site site = new Site("""
                rules:
                  address: {limit: 3/h}
                  all: {by: global, limit: 2/h}
                  contact: {by: "field:email", limit: 1/h}""");

        assertThat(site.passes(3, form("/", "email=a"))).isEqualTo(1);
        assertThat(site.statuses(form("/", "email=b"), form("/", "email=b").from("192.0.2.1")))
                .containsExactly(429, 200);
    }

    @Test
    void badRequestsAndBotsStayCharged() {
        Site site = new Site("""
                body: {max-size: 100B}
                rules:
                  all: {by: global, limit: 5/h}
                  contact: {by: "field:email", limit: 9/h, honeypot: website, params: {n: {max: 9}}}""");

        assertThat(site.statuses(
                        form("/", "email=a&website="),
                        form("/", "email=a&website=spam"),
                        form("/", "email=a&email=b"),
                        form("/", "email=a&n=10"),
                        form("/", "email=" + "a".repeat(100)),
                        form("/", "email=a")))
                .containsExactly(200, 400, 400, 400, 413, 429);
    }

    @Test
    void aShadowRuleNeverRefusesForItsBody() {
        Site site = new Site("rules: {r: {by: 'field:email', limit: 9/h, mode: shadow}}");
        Call large = form("/", "email=" + "a".repeat(2 << 20));

        assertThat(site.statuses(large, form("/", "email=a&email=b"))).containsExactly(200, 200);
        assertThat(large.bodyWasRead()).isFalse();
        assertThat(site.log).singleElement().asString().contains("shadow-refused", "invalid_field");
    }

    @Test
    void wrongPasswordsCostTheirAddressEvenWhenARuleByUserRefusesThem() {
        Site site = new Site("rules: {address: {limit: 5/h}, api: {by: user | ip, limit: 1/h}}");

        site.passes(5, Call.get("/").withHeader("Authorization", "Basic d3Jvbmc="));

        assertThat(site.status(Call.get("/")
                        .withHeader("Authorization", "Basic cmlnaHQ=")
                        .with("user", "bob")))
                .isEqualTo(429);
    }

    @Test
    void limitsDistinctValuesButNotRepeats() {
        Site site = new Site("rules: {r: {distinct: {of: 'query:id', limit: 2/h}}}");

        assertThat(site.statuses(Call.get("/?id=1"), Call.get("/?id=2"), Call.get("/?id=3"), Call.get("/?id=1")))
                .containsExactly(200, 200, 429, 200);
        assertThat(site.status(Call.get("/?id=3").from("192.0.2.1"))).isEqualTo(200);
        site.clock.advance(Duration.ofHours(1));
        assertThat(site.status(Call.get("/?id=3"))).isEqualTo(200);
    }

    @Test
    void aGrowingDelayComesBeforeTheChallengeAndTheChallengeBeforeTheBan() {
        Site site = new Site("""
                trusted-proxies: none
                rules:
                  r:
                    limit: 6/min
                    ban: {first: 5min}
                    steps: {delay: {after: 2, first: 1s, max: 3s}, challenge: {after: 4, redirect: /captcha}}""");

        List<Verdict> verdicts = IntStream.range(0, 7)
                .mapToObj(i ->
                        site.gate.open(Call.get("/")).decide(null, this::skip).join())
                .toList();

        assertThat(waits).containsExactly(1000L, 2000L, 3000L, 3000L);
        assertThat(verdicts).extracting(Site::status).containsExactly(200, 200, 200, 200, 303, 303, 429);
        assertThat(header(verdicts.get(4), "Location")).isEqualTo("/captcha");
        assertThat(header(verdicts.get(6), "Retry-After")).isEqualTo("300");
    }

    @Test
    void theApplicationIsToldOfAChallengeUntilItReportsItPassed() {
        Site site = new Site("rules: {r: {match: /a, limit: 9/h, steps: {challenge: {after: 1, valid: 1min}}}}");

        assertThat(List.of(isChallenged(site), isChallenged(site))).containsExactly(false, true);
        site.serve(Call.get("/captcha").from("192.0.2.1"), Ending.with("dev.weir.challenge.passed", true));
        assertThat(isChallenged(site)).isTrue();
        site.serve(Call.get("/captcha"), Ending.with("dev.weir.challenge.passed", true));
        assertThat(isChallenged(site)).isFalse();
        site.clock.advance(Duration.ofMinutes(1));
        assertThat(isChallenged(site)).isTrue();
    }

    @Test
    void aTarpitHoldsAThousandRefusalsForARandomTimeAndAnswersTheRest() {
        Site site = new Site("rules: {r: {limit: 1/h, tarpit: 1s..3s}}");
        site.send(Call.get("/"));
        int answeredAtOnce = 0;

        for (int i = 0; i < 2000; i++) {
            Visit visit = site.gate.open(Call.get("/"));
            visit.await(null);
            assertThat(visit.isTarpitted()).isTrue();
            answeredAtOnce +=
                    visit.tarpit((task, micros) -> waits.add(micros / 1000)).isDone() ? 1 : 0;
        }

        assertThat(answeredAtOnce).isEqualTo(1000);
        assertThat(waits).allMatch(millis -> millis >= 1000 && millis <= 3000);
        assertThat(waits.stream().distinct().count()).isGreaterThan(100);
    }

    @Test
    void slowScrapersAreEachStoppedAtRequest2001() {
        Site site = new Site("rules: {r: {limit: [3/s, 60/min, 2000/day]}}");
        Duration step = Duration.ofMinutes(1).dividedBy(38 * 180);

        for (int request = 1; request <= 2001; request++) {
            for (int scraper = 0; scraper < 180; scraper++) {
                site.clock.advance(step);
                assertThat(site.status(Call.get("/").from("10.0.0." + scraper))).isEqualTo(request <= 2000 ? 200 : 429);
            }
        }
    }

    @Test
    void aChallengeCanRedirectToTheFormThatWasPosted() {
        Site site = new Site("rules: {r: {limit: 9/h, steps: {challenge: {after: 1, redirect: '/login?captcha'}}}}");

        assertThat(site.statuses(new Call("POST /login"), new Call("POST /login"), Call.get("/login?captcha")))
                .containsExactly(200, 303, 200);
    }

    @Test
    void attemptsInFlightBringOnNoChallenge() {
        Site site = new Site(
                "rules: {r: {limit: 5/h, success: {location: /home}, steps: {challenge: {after: 2, redirect: /c}}}}");
        List<Visit> atWork =
                IntStream.range(0, 4).mapToObj(i -> site.begin(Call.get("/"))).toList();

        atWork.subList(0, 2).forEach(visit -> visit.complete(Ending.OK));

        assertThat(site.status(Call.get("/"))).isEqualTo(303);
    }

    @Test
    void aRefusalForConcurrencyIsNoFailureEvenAfterABodyWasRead() {
        Site site = new Site("""
                rules: {r: {limit: 3/h, success: {location: /home}, honeypot: x, concurrency: {max: 1, queue: 0}}}""");
        Visit atWork = site.begin(form("/", "a=b"));

        assertThat(site.passes(5, form("/", "a=b"))).isZero();
        atWork.complete(Ending.HOME);
        assertThat(site.status(form("/", "a=b"))).isEqualTo(200);
    }

    @Test
    void anAmbiguousOwnerOfACachedResponseIsABadRequest() {
        assertThat(new Site("rules: {r: {cache: {ttl: 1min, for: 'field:t + user'}}}")
                        .status(Call.get("/?t=1&t=2").with("user", "bob")))
                .isEqualTo(400);
    }

    private void skip(Runnable task, long micros) {
        waits.add(micros / 1000);
        task.run();
    }

    private static boolean isChallenged(Site site) {
        return ((Verdict.Pass) site.serve(Call.get("/a"), Ending.OK))
                .attributes()
                .containsKey("dev.weir.challenge");
    }

    private static Call form(String path, String form) {
        return new Call("POST " + path).withForm(form);
    }
}
