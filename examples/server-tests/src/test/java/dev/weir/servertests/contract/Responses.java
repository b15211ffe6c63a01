package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What clients and operators are told. */
public interface Responses extends Group {

    private Answer refusalOf(Client client) {
        client.statuses(2, TWO);
        Answer answer = client.get(TWO);
        assertThat(answer.status()).isEqualTo(429);
        return answer;
    }

    @Test
    default void admittedRequestsShowTheQuota() {
        Client client = client();
        Answer first = client.get(TWO);
        assertThat(first.header("X-RateLimit-Limit")).isEqualTo("2");
        assertThat(first.remaining()).isEqualTo("1");
        assertThat(Integer.parseInt(first.header("X-RateLimit-Reset"))).isBetween(3400, 3600);
        assertThat(client.get(TWO).remaining()).isEqualTo("0");
        assertThat(client.get("/probe/any").remaining()).isNull();
    }

    @Test
    default void aRefusalIsAProblemDocument() {
        Answer answer = refusalOf(client());
        assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        assertThat(answer.header("X-Probe-Filtered")).isNull();
        assertThat(answer.remaining()).isEqualTo("0");
        assertThat(Integer.parseInt(answer.header("Retry-After"))).isBetween(3400, 3600);
        assertThat(answer.body())
                .contains("\"error\":\"rate_limited\"", "\"retry_after\":" + answer.header("Retry-After"))
                .doesNotContain("two");
    }

    @Test
    default void aBrowserGetsAPage() {
        Answer answer = refusalOf(client().with("Accept", "text/html,*/*;q=0.8"));
        assertThat(answer.header("Content-Type")).isEqualToIgnoringCase("text/html;charset=utf-8");
        assertThat(answer.body()).contains("<h1>Too Many Requests</h1>");
    }

    @Test
    @Rules("custom: {match: /probe/custom, limit: 1/h, response: {status: 409, body: 'Später: {retry_after}'}}")
    default void aRulesOwnResponseIsNotReplacedByAnErrorPage() {
        Client client = client();
        client.get("/probe/custom");
        Answer answer = client.get("/probe/custom");
        assertThat(answer.status()).isEqualTo(409);
        assertThat(answer.body()).isEqualTo("Später: " + answer.header("Retry-After"));
    }

    @Test
    @Rules("brief: {match: /probe/brief, limit: 1/s}")
    default void retryAfterIsRoundedUpAndTrue() throws Exception {
        Client client = client();
        Answer refusal = Stream.generate(() -> client.get("/probe/brief"))
                .limit(100)
                .filter(answer -> answer.status() == 429)
                .findFirst()
                .orElseThrow();
        assertThat(refusal.header("Retry-After")).isEqualTo("1");
        Thread.sleep(1000);
        assertThat(client.get("/probe/brief").status()).isEqualTo(200);
    }

    @Test
    default void onlyAnAllowedOriginCanReadARefusal() {
        Answer allowed = refusalOf(client().with("Origin", "https://app.example"));
        assertThat(allowed.header("Access-Control-Allow-Origin")).isEqualTo("https://app.example");
        assertThat(allowed.header("Access-Control-Expose-Headers")).contains("Retry-After");
        Answer other = refusalOf(client().with("Origin", "https://other.example"));
        assertThat(other.header("Access-Control-Allow-Origin")).isNull();
    }

    @Test
    default void refusalsAreInTheServersLogAndItsAccessLog() throws Exception {
        Client client = client();
        client.statuses(2, TWO);
        // Weir logs only so many refusals a second, and other tests have just caused theirs.
        Await.until(
                "a refusal is logged",
                () -> client.get(TWO + "/logged").status() == 429
                        && server().log().contains("weir refused address=" + client.address() + " rule=two"));
        server().awaitLog("GET /probe/two/logged HTTP/1.1\" 429");
    }
}
