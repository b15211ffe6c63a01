package dev.weir.servertests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.servertests.contract.ApplicationUsers;
import dev.weir.servertests.contract.BeforeAuthentication;
import dev.weir.servertests.contract.BlockedThreads;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.contract.FormLogins;
import dev.weir.servertests.contract.Rules;
import dev.weir.servertests.contract.WelcomeFiles;
import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** All that the valve keeps, on every version. */
abstract class ValveContract extends Contract
        implements ApplicationUsers, BeforeAuthentication, BlockedThreads, FormLogins, WelcomeFiles {

    @Test
    @Rules("own-login: {match: /probe/own-login, by: user, limit: 2/h}")
    void aUsersRuleCoversWhatTheSignInFilterAnswers() {
        Client client = client();
        assertThat(client.get("/probe/own-login?do=bad-login").body()).isEqualTo("/probe/error-page");
        assertThat(client.get("/probe/own-login?do=good-login").headers()).containsKeys("Location", "Set-Cookie");
        assertThat(Stream.of("bad-login", "good-login").map(action -> client.get("/probe/own-login?do=" + action)))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(429);
                    assertThat(answer.body()).contains("rate_limited");
                    assertThat(answer.headers()).doesNotContainKeys("Location", "Set-Cookie");
                });
        assertThat(client.with("X-Probe-User", "erin").get("/probe/own-login").status())
                .isEqualTo(200);
    }

    @Test
    void whatTomcatRejectsWithAnErrorPageIsCounted() {
        Client client = client();
        assertThat(Stream.generate(() -> client.send("TRACE", TWO)).limit(3))
                .extracting(Answer::status, answer -> answer.body().contains("rate_limited"))
                .containsExactly(tuple(405, false), tuple(405, false), tuple(429, true));
    }
}
