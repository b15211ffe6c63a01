package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request is charged once, however often it is dispatched. */
public interface Dispatches extends Group {

    @ParameterizedTest
    @CsvSource({
        "forward, 200, /probe/target",
        "include, 200, /probe/dispatch",
        "dispatch, 200, /probe/target",
        "async, 200, later",
        "error, 409, /probe/error-page",
        "throw, 500, /probe/error-page"
    })
    @Rules("""
            dispatch: {match: [/probe/dispatch, /probe/target, /probe/error-page], limit: 2/h}
            dispatch-user: {match: [/probe/dispatch, /probe/target, /probe/error-page], by: user, limit: 2/h}
            """)
    default void aDispatchedRequestIsChargedOnce(String action, int status, String body) {
        Client client = client();
        for (int i = 0; i < 2; i++) {
            Answer answer = client.get("/probe/dispatch?do=" + action);
            assertThat(answer.status()).isEqualTo(status);
            assertThat(answer.body()).isEqualTo(body);
        }
        assertThat(client.get("/probe/dispatch?do=" + action).status()).isEqualTo(429);
    }
}
