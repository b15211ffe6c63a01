package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who the client is. Only 127.0.0.1 is a trusted proxy. */
public interface Addresses extends Group {

    private List<Integer> statusesFrom(String... forwardedFor) {
        return Stream.of(forwardedFor)
                .map(text -> client().from(text).get(TWO).status())
                .toList();
    }

    @Test
    default void portsMakeNoNewClient() {
        assertThat(statusesFrom("203.0.113.7:1001", "203.0.113.7:1002", "203.0.113.7:1003", "203.0.113.8:1003"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    default void whatAClientWritesBeforeItsAddressIsIgnored() {
        assertThat(statusesFrom("10.1.1.1, 203.0.113.9", "\"x, 203.0.113.9", "192.0.2.10,203.0.113.9"))
                .containsExactly(200, 200, 429);
    }

    @Test
    default void aHeaderLineOfTheClientsOwnIsIgnored() throws Exception {
        Client client = client();
        client.statuses(2, TWO);
        assertThat(client.raw("GET " + TWO + " HTTP/1.1", "X-Forwarded-For: 192.0.2.10")
                        .status())
                .isEqualTo(429);
    }

    @Test
    default void anUntrustedPeerCannotNameAnAddress() throws Exception {
        List<Integer> statuses = new ArrayList<>();
        for (Client client : List.of(client(), client(), client().from("192.0.2.10"))) {
            statuses.add(client.rawFrom("127.0.0.2", "GET " + TWO + " HTTP/1.1").status());
        }
        assertThat(statuses).containsExactly(200, 200, 429);
    }

    @Test
    @Rules("unnamed: {match: /probe/unnamed, limit: 3/h}")
    default void entriesThatAreNoAddressAreStillCounted() {
        assertThat(Stream.of("unknown", "", "client.invalid", "999.1.1.1", "[::", ",,,")
                        .map(text -> client().from(text).get("/probe/unnamed").status()))
                .containsExactly(200, 200, 200, 429, 429, 429);
    }

    @Test
    default void ipv6CountsByNetwork() {
        assertThat(statusesFrom("2001:db8:0:1::1", "2001:db8:0:1::2", "[2001:DB8:0:1::3]:443", "2001:db8:0:2::1"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    default void ipv4InAnIpv6SpellingIsIpv4() {
        assertThat(statusesFrom("203.0.113.10", "::ffff:203.0.113.10", "::ffff:cb00:710a"))
                .containsExactly(200, 200, 429);
    }

    @Test
    default void anAllowedAddressIsNeverLimited() {
        assertThat(client().from("192.0.2.10").statuses(5, TWO)).containsOnly(200);
    }

    @Test
    default void aDeniedAddressGetsNothing() {
        for (String path : List.of("/probe/any", "/static/fox.txt", "/missing")) {
            Answer answer = client().from("203.0.113.200").get(path);
            assertThat(answer.status()).isEqualTo(403);
            assertThat(answer.body()).contains("\"error\":\"denied\"");
            assertThat(answer.header("Retry-After")).isNull();
        }
    }
}
