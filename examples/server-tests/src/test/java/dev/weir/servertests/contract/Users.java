package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Probe;
import org.junit.jupiter.api.Test;

/** Users whom the container authenticates. The routes start with {@code /**} so as to match in both applications. */
public interface Users extends Group {

    private Client basic(String user) {
        return client().basic(user, Probe.PASSWORD);
    }

    private Client form(String user) {
        Client client = client().withCookieOf(client().get("/form/secure/any"));
        client = client.withCookieOf(
                client.post("/form/j_security_check", "j_username=" + user + "&j_password=" + Probe.PASSWORD));
        // Tomcat completes the login, and changes the session's id, when the first request is repeated.
        Answer repeated = client.get("/form/secure/any");
        assertThat(repeated.body()).isEqualTo("/secure/any");
        return client.withCookieOf(repeated);
    }

    private void countsByUser(String path, Client ann, Client annAgain, Client bob) {
        assertThat(ann.get(path + "?do=user").body()).isEqualTo("ann");
        assertThat(annAgain.statuses(2, path)).containsExactly(200, 429);
        assertThat(bob.from(annAgain.address()).statuses(3, path)).containsExactly(200, 200, 429);
    }

    @Test
    @Rules("basic-user: {match: /secure/basic, by: user, limit: 2/h}")
    default void byBasicUser() {
        countsByUser("/secure/basic", basic("ann"), basic("ann"), basic("bob"));
    }

    @Test
    @Rules("form-user: {match: /**/secure/form, by: user, limit: 2/h}")
    default void byFormUser() {
        countsByUser("/form/secure/form", form("ann"), form("ann"), form("bob"));
    }

    @Test
    @Rules("""
            tiers:
              match: "/**/tiers/{run}"
              by: user + path:run | ip
              tiers:
                - {when: "role:gold", limit: 3/h}
                - {when: user, limit: 2/h}
                - {limit: 1/h}
            """)
    default void tiersFollowRolesAndSigningIn() {
        assertThat(basic("gail").statuses(4, "/secure/tiers/basic")).containsExactly(200, 200, 200, 429);
        assertThat(basic("ann").statuses(3, "/secure/tiers/basic")).containsExactly(200, 200, 429);
        assertThat(form("gail").statuses(4, "/form/secure/tiers/form")).containsExactly(200, 200, 200, 429);
        assertThat(form("ann").statuses(3, "/form/probe/tiers/form")).containsExactly(200, 200, 429);
        assertThat(client().statuses(2, "/probe/tiers/anonymous")).containsExactly(200, 429);
    }

    @Test
    @Rules("claimed: {match: /*/claimed, by: user, limit: 1/h}")
    default void aClaimedNameSpendsNothingOfTheUsers() {
        assertThat(client().basic("ann", "wrong").get("/secure/claimed").status())
                .isEqualTo(401);
        assertThat(client().basic("ann", "wrong").statuses(2, "/probe/claimed")).containsExactly(200, 429);
        assertThat(basic("ann").get("/secure/claimed").status()).isEqualTo(200);
    }

    @Test
    default void aUserNamedLikeAnAddressIsNotThatAddress() {
        assertThat(client().from("198.51.100.77").statuses(2, "/probe/claimed")).containsExactly(200, 429);
        assertThat(basic("198.51.100.77").get("/secure/claimed").status()).isEqualTo(200);
    }

    @Test
    @Rules("""
            stage-address: {match: /secure/stages, limit: 3/h}
            stage-user: {match: /secure/stages, by: user, limit: 2/h}
            """)
    default void aUsersRefusalGivesBackTheAddresssCharge() {
        Client ann = basic("ann");
        assertThat(ann.statuses(5, "/secure/stages")).containsExactly(200, 200, 429, 429, 429);
        assertThat(ann.basic("bob", Probe.PASSWORD).statuses(2, "/secure/stages"))
                .containsExactly(200, 429);
    }

    @Test
    @Rules("unskipped: {match: [/probe/unskipped, /unskipped.txt], by: user, limit: 2/h}")
    default void aUsersRuleCoversWhatNoServletAnswers() {
        Client client = client();
        assertThat(client.get("/probe/unskipped?do=filter").body()).isEqualTo("filter");
        assertThat(client.get("/unskipped.txt").status()).isEqualTo(404);
        assertThat(client.get("/probe/unskipped?do=filter").status()).isEqualTo(429);
    }
}
