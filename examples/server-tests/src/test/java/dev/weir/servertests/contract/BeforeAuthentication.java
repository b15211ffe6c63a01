package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** For adapters that stand in front of the container's authenticator, and so see failed logins. */
public interface BeforeAuthentication extends Group {

    @Test
    @Rules("""
            guesses: {match: /secure/guesses, limit: 2/h}
            guessed-user: {match: /secure/guesses, by: user, limit: 100/h}
            """)
    default void wrongBasicPasswordsAreCounted() {
        Client client = client().basic("ann", "wrong");
        assertThat(client.statuses(3, "/secure/guesses")).containsExactly(401, 401, 429);
        assertThat(client.basic("ann", Probe.PASSWORD).get("/secure/guesses").status())
                .isEqualTo(429);
    }

    @Test
    @Rules("form-guesses: {match: POST /form/**/j_security_check, limit: 2/h}")
    default void wrongFormPasswordsAreCounted() {
        Client client = client().withCookieOf(client().get("/form/secure/any"));
        String guess = "j_username=ann&j_password=wrong";
        assertThat(client.post("/form/j_security_check", guess).status()).isLessThan(400);
        assertThat(client.post("/form/x/j_security_check", guess).status()).isLessThan(400);
        assertThat(client.post("/form/j_security_check", guess).status()).isEqualTo(429);
    }

    @Test
    @Rules("restored: {match: POST /form/secure/restored, by: user, limit: 2/h}")
    default void aPostThatAFormLoginRestoresMeetsTheRulesForPosts() {
        List<String> seen = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Client client = client().withCookieOf(client().post("/form/secure/restored?do=method", "text=hello"));
            client = client.withCookieOf(
                    client.post("/form/j_security_check", "j_username=ann&j_password=" + Probe.PASSWORD));
            Answer answer = client.get("/form/secure/restored?do=method");
            seen.add(answer.status() == 429 ? "refused" : answer.body());
        }
        // Jetty restores the method only in ee8 and ee9.
        assertThat(String.join(" ", seen)).isIn("POST POST refused", "GET GET GET");
    }
}
