package dev.weir.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientAddressTest {
    private static final String RULES = "trusted-proxies: [127.0.0.1, 10.0.0.0/8]\nrules: {all: {limit: 2/min}}\n";
    private static final String XFF = "X-Forwarded-For";

    private Site site = new Site(RULES);

    @Test
    void aNearbyProxyThatIsNotListedIsReportedOnce() {
        Site site = new Site("trusted-proxies: [10.0.0.1]\nrules: {r: {limit: 99/s}}");
        site.send(Call.get("/").from("10.0.0.2"));
        site.send(Call.get("/").from("10.0.0.1").withHeader("X-Forwarded-For", "192.0.2.1"));
        site.send(Call.get("/").from("192.0.2.9").withHeader("X-Forwarded-For", "192.0.2.1"));
        assertThat(site.log).isEmpty();

        site.passes(3, Call.get("/").from("10.0.0.2").withHeader("X-Forwarded-For", "192.0.2.1"));

        assertThat(site.log).singleElement().asString().contains("10.0.0.2", "trusted-proxies");
    }

    @Test
    void portsAndSpellingsAreOneClient() {
        assertThat(via(XFF, "203.0.113.7:1001", "203.0.113.7:1002", "[::ffff:cb00:7107]:1003", "203.0.113.8"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    void whatTheClientPrependsIsIgnored() {
        assertThat(via(XFF, "1.1.1.1, 203.0.113.7", "\"junk,203.0.113.7, 10.0.0.9", "10.0.0.1 ,\t203.0.113.7"))
                .containsExactly(200, 200, 429);
    }

    @Test
    void theLastOfSeveralLinesCounts() {
        via(XFF, "203.0.113.7", "203.0.113.7");

        Call call = Call.get("/")
                .withHeader(XFF, "1.1.1.1")
                .withHeader(XFF, "203.0.113.7")
                .withHeader(XFF, "10.0.0.2");

        assertThat(site.status(call)).isEqualTo(429);
    }

    @Test
    void anUntrustedPeerIsNotBelieved() {
        for (int i = 1; i <= 3; i++) {
            Call call = Call.get("/").from("198.51.100.1").withHeader(XFF, "203.0.113." + i);
            assertThat(site.status(call)).isEqualTo(i < 3 ? 200 : 429);
        }
    }

    @Test
    void entriesThatAreNoAddressCountAgainstTheProxyEvenIfItIsAllowed() {
        site = new Site(RULES + "allow: 127.0.0.1");

        assertThat(via(XFF, "unknown", "", "client.invalid", "203.0.113.7,")).containsExactly(200, 200, 429, 429);
        assertThat(site.status(Call.get("/"))).isEqualTo(200);
    }

    @Test
    void ipv6CountsByNetwork() {
        assertThat(via(XFF, "2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:1::3", "2001:db8:0:2::1"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    void aRuleCanChooseAnotherPrefix() {
        site = new Site(RULES.replace("2/min", "2/min, ipv6-prefix: 48"));

        assertThat(via(XFF, "2001:db8:0:1::1", "2001:db8:0:2::1", "2001:db8:0:3::1", "2001:db8:1::1"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    void readsForwardedWithoutBelievingQuotedText() {
        site = new Site(RULES + "proxy-header: Forwarded");

        assertThat(via(
                        "Forwarded",
                        "for=\"[2001:db8::1]:80\";proto=https, for=10.0.0.1",
                        "for=\"1.1.1.1, proto=http;For=\"[2001:db8::2]\"",
                        "for=\"[2001:db8::3]\";host=\"x\\\",for=1.1.1.2;a=\\\\\"",
                        "for=203.0.113.7"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    void onlyTheConfiguredHeaderIsRead() {
        site = new Site(RULES + "proxy-header: X-Real-IP");

        assertThat(via(XFF, "203.0.113.1", "203.0.113.2", "203.0.113.3")).containsExactly(200, 200, 429);
        assertThat(via("X-Real-IP", "203.0.113.4")).containsExactly(200);
    }

    @Test
    void aPeerWithoutAnAddressIsStillCounted() {
        assertThat(site.passes(3, Call.get("/").from("/run/app.sock"))).isEqualTo(2);
    }

    @Test
    void denyComesBeforeAllow() {
        site = new Site(RULES + "allow: [192.0.2.0/24]\ndeny: [192.0.2.66, 2001:db8::/32]");

        assertThat(via(XFF, "192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.66", "2001:db8::9"))
                .containsExactly(200, 200, 200, 403, 403);
    }

    @Test
    void allOfIpv6IsNotAlsoIpv4() {
        site = new Site(RULES + "deny: '::/0'");

        assertThat(via(XFF, "2001:db8::1", "192.0.2.1")).containsExactly(403, 200);
    }

    private List<Integer> via(String header, String... values) {
        return Arrays.stream(values)
                .map(value -> site.status(Call.get("/").withHeader(header, value)))
                .toList();
    }
}
