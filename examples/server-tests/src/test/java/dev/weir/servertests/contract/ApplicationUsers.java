package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Client;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** For adapters that can stand behind the application's own {@code sign-in} filter. */
public interface ApplicationUsers extends Group {

    @Test
    @Rules("""
            own-users:
              match: /probe/own-users
              by: user
              tiers: [{when: "role:gold", limit: 2/h}, {limit: 1/h}]
            """)
    default void byAUserWhomTheApplicationSignedIn() {
        Client carol = client().with("X-Probe-User", "carol");
        assertThat(carol.get("/probe/own-users").status()).isEqualTo(200);
        assertThat(carol.elsewhere().get("/probe/own-users").status()).isEqualTo(429);
        Client dave = carol.with("X-Probe-User", "dave").with("X-Probe-Role", "gold");
        assertThat(dave.statuses(3, "/probe/own-users")).containsExactly(200, 200, 429);
    }

    @Test
    @Rules("""
            plans:
              match: /probe/plans
              by: attribute:plan
              tiers: [{when: "attribute:plan=pro", limit: 2/h}, {limit: 1/h}]
            """)
    default void byAnAttributeThatTheApplicationSet() {
        assertThat(Stream.of("pro", "free", "pro", "free", "pro")
                        .map(plan -> client().with("X-Probe-Plan", plan)
                                .get("/probe/plans")
                                .status()))
                .containsExactly(200, 200, 200, 429, 429);
    }
}
