package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Crowd;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Bans, the steps before them, and distinct values. */
public interface Defences extends Group {

    private static int retryAfter(Answer answer) {
        return answer.status() == 429 ? Integer.parseInt(answer.header("Retry-After")) : 0;
    }

    @Test
    @Rules("banned: {match: /probe/banned, limit: 1/min, ban: {first: 10min, max: 1h}}")
    default void aBurstIsOneOffenceAndABanIsNotLengthened() {
        Client client = client();
        assertThat(client.get("/probe/banned").status()).isEqualTo(200);
        // One that read the clock before another began the ban counts from then. A second offence would give 1200.
        assertThat(Crowd.of(10, i -> client.getLater("/probe/banned")).answers())
                .allSatisfy(answer -> assertThat(retryAfter(answer)).isBetween(400, 630));
        assertThat(retryAfter(client.get("/probe/banned"))).isBetween(400, 600);
        assertThat(client.get("/probe/any").status()).isEqualTo(200);
        assertThat(client().get("/probe/banned").status()).isEqualTo(200);
    }

    @Test
    @Rules("offender: {match: /probe/offender, limit: 1/s, ban: {first: 1s, max: 1h}}")
    default void aBanEndsAndTheNextIsLonger() throws Exception {
        Client client = client();
        Await.until("the first ban", () -> retryAfter(client.get("/probe/offender")) == 1);
        Await.until("its end", () -> client.get("/probe/offender").status() == 200);
        Await.until("a longer ban", () -> retryAfter(client.get("/probe/offender")) > 1);
    }

    @Test
    @Rules("slowed: {match: /probe/slowed, limit: 3/h, steps: {delay: {after: 1, first: 200ms}}}")
    default void theDelayDoublesAndKeepsTheBody() {
        Client client = client();
        for (int millis : List.of(0, 200, 400)) {
            long start = System.nanoTime();
            assertThat(client.post("/probe/slowed?do=echo", "a=1").body()).isEqualTo("a=1");
            assertThat(Duration.ofNanos(System.nanoTime() - start).toMillis()).isGreaterThanOrEqualTo(millis);
        }
        assertThat(client.get("/probe/slowed").status()).isEqualTo(429);
    }

    @Test
    @Rules("asked: {match: /sign-in/asked, limit: 10000/h, steps: {challenge: {after: 2}}}")
    default void aChallengeIsAnAttributeUntilItIsPassed() throws Exception {
        Client client = client();
        assertThat(IntStream.range(0, 4).mapToObj(i -> isChallenged(client))).containsExactly(false, false, true, true);
        assertThat(isChallenged(client())).isFalse();
        client.post("/sign-in/asked?solved", "");
        Await.until("the challenge is lifted", () -> !isChallenged(client));
    }

    private static boolean isChallenged(Client client) {
        Answer answer = client.post("/sign-in/asked", "");
        assertThat(answer.status()).isEqualTo(200);
        return Boolean.parseBoolean(answer.header("X-Probe-Challenged"));
    }

    @Test
    @Rules("""
            sent-away: {match: /work/sent-away, limit: 10000/h, steps: {challenge: {after: 1, redirect: /captcha}}}
            ignored: {match: /probe/ignored, limit: 3/h, steps: {challenge: {after: 1, redirect: /captcha}}}
            """)
    default void aChallengeRedirectsUntilItIsPassedOnAnotherRoute() throws Exception {
        Client client = client();
        assertThat(client.statuses(2, "/work/sent-away")).containsExactly(200, 303);
        assertThat(client.get("/work/sent-away").header("Location")).matches("(http://[^/]+)?/captcha");
        assertThat(runs("/work/sent-away").count()).isEqualTo(1);
        client.post("/sign-in/captcha?solved", "");
        Await.until(
                "the challenge is lifted", () -> client.get("/work/sent-away").status() == 200);
        assertThat(client().statuses(4, "/probe/ignored")).containsExactly(200, 303, 303, 429);
    }

    @Test
    @Rules("""
            coupons: {match: "/probe/coupons/{code}", limit: 100/h, distinct: {of: "path:code", limit: 2/h}}
            """)
    default void onlySoManyDifferentValuesPass() {
        Client client = client();
        assertThat(Stream.of("a", "b", "c", "a")
                        .map(code -> client.get("/probe/coupons/" + code).status()))
                .containsExactly(200, 200, 429, 200);
    }
}
