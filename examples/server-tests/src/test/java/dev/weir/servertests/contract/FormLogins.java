package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** For adapters that see the container's FORM login, and know its success with no setting. */
public interface FormLogins extends Group {

    /** Posts in a new session, and says where that leads: to the protected page, or elsewhere. */
    private static String attempt(Client from, String user, String password) {
        Client client = from.withCookieOf(from.get("/members/secure/wanted"));
        Answer answer = client.post("/members/j_security_check", "j_username=" + user + "&j_password=" + password);
        if (answer.status() == 429) {
            return "refused";
        }
        assertThat(answer.status()).isLessThan(400);
        String page = client.withCookieOf(answer).get("/members/secure/wanted").body();
        return page.equals("/secure/wanted") ? "in" : "out";
    }

    @Test
    @Rules("""
            form-login:
              match: POST /members/j_security_check
              login: {account: "field:j_username"}
            """)
    default void onlyFailedFormLoginsCount() {
        Client client = client();
        assertThat(IntStream.range(0, 7).mapToObj(i -> attempt(client, "gail", Probe.PASSWORD)))
                .containsOnly("in");
        assertThat(IntStream.range(0, 6).mapToObj(i -> attempt(client, "gail", "wrong")))
                .containsExactly("out", "out", "out", "out", "out", "refused");
        assertThat(attempt(client, "gail", Probe.PASSWORD)).isEqualTo("refused");
        assertThat(attempt(client, "bob", Probe.PASSWORD)).isEqualTo("in");
        assertThat(attempt(client(), "gail", Probe.PASSWORD)).isEqualTo("in");
    }

    @Test
    default void anotherPathToTheContainersLoginSharesTheCount() {
        Client client = client().withCookieOf(client().get("/members/secure/wanted"));
        assertThat(IntStream.range(0, 6)
                        .mapToObj(
                                i -> client.post("/members/" + i + "/j_security_check", "j_username=ann&j_password=x"))
                        .map(answer -> answer.status() == 429))
                .containsExactly(false, false, false, false, false, true);
    }

    @Test
    default void aFailureCountsInASessionThatIsSignedIn() {
        Client client = client().withCookieOf(client().get("/members/secure/wanted"));
        client = client.withCookieOf(
                client.post("/members/j_security_check", "j_username=bob&j_password=" + Probe.PASSWORD));
        Client bob = client.withCookieOf(client.get("/members/secure/wanted"));
        assertThat(bob.get("/members/secure/wanted?do=user").body()).isEqualTo("bob");
        assertThat(IntStream.range(0, 6)
                        .mapToObj(i -> bob.post("/members/j_security_check", "j_username=victim&j_password=" + i))
                        .map(answer -> answer.status() == 429))
                .containsExactly(false, false, false, false, false, true);
    }

    /** Jetty takes a login by any method. */
    @Test
    default void aLoginByGetSharesTheCount() {
        Client client = client().withCookieOf(client().get("/members/secure/wanted"));
        String guess = "j_username=carol&j_password=wrong";
        for (int i = 0; i < 5; i++) {
            assertThat(client.post("/members/j_security_check", guess).status()).isLessThan(400);
        }
        assertThat(client.get("/members/j_security_check?" + guess).status()).isEqualTo(429);
    }
}
