package dev.weir.address;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Fuzz;
import dev.weir.gate.Call;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressPropertiesTest {
    private static final List<String> PIECES = List.of(":", "::", ".", "0", "1", "f", "ffff", "255", "256", "1.2.3.4");
    private static final List<String> HEADER_PIECES =
            List.of(",", ";", "\"", "\\", " ", "for=", "by=", "[", "]", ":", "unknown", "10.0.0.9", "192.0.2.1", "::1");
    private static final Networks TRUSTED = new Networks(List.of(Network.parse("10.0.0.0/8")));

    private final Fuzz fuzz = new Fuzz();

    @Test
    void readsIpv6AsTheJdkDoes() {
        fuzz.check(
                20_000,
                () -> fuzz.damage(fuzz.oneOf("2001:db8::1", "1:2:3:4:5:6:7:8", "::ffff:1.2.3.4", "1::"), PIECES),
                text -> {
                    Address ours = Address.parse("[" + text + "]");
                    InetAddress theirs = literal(text);
                    if (ours != null) {
                        assertThat(Address.parse(theirs.getHostAddress())).isEqualTo(ours);
                    } else if (theirs != null) {
                        // The JDK also takes zeros in front, and digits of other scripts.
                        assertThat(text).containsPattern("\\p{XDigit}{5}|[:.]0\\d+\\.|\\.0\\d|٣");
                    }
                });
    }

    @Test
    void networksHoldTheAddressesThatShareTheirPrefix() {
        fuzz.check(
                2000,
                () -> Stream.generate(this::range).limit(1 + fuzz.below(8)).toList(),
                ranges -> {
                    Networks networks = new Networks(ranges.stream()
                            .map(Range::toString)
                            .map(Network::parse)
                            .toList());
                    for (Range near : ranges) {
                        for (BigInteger edge : List.of(near.first, near.first.add(near.size()))) {
                            for (BigInteger bits : List.of(edge, edge.subtract(BigInteger.ONE))) {
                                assertThat(networks.contains(address(bits)))
                                        .isEqualTo(ranges.stream().anyMatch(range -> range.holds(bits)));
                            }
                        }
                    }
                });
    }

    @Test
    void aDamagedNetworkIsReadOrRefused() {
        List<String> pieces = List.of(":", "::", ".", "/", "0", "9", "128", "ffff", "%", "[", "-");
        fuzz.check(10_000, () -> fuzz.damage(fuzz.oneOf("10.0.0.0/8", "2001:db8::/32", "::/0"), pieces), text -> {
            try {
                Network network = Network.parse(text);
                assertThat(network.first()).isLessThanOrEqualTo(network.last());
                assertThat(new Networks(List.of(network)).contains(network.first()))
                        .isTrue();
            } catch (IllegalArgumentException e) {
                assertThat(e)
                        .isExactlyInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(text);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Forwarded-For", "Forwarded"})
    void nothingThatTheClientWritesChangesItsAddress(String header) {
        fuzz.check(10_000, () -> fuzz.text(10, HEADER_PIECES), invented -> {
            String quoted = invented.replace("\\", "\\\\").replace("\"", "\\\"");
            String appended = header.equals("Forwarded")
                    ? "for=\"[2001:db8::7]:80\";host=\"" + quoted + "\", for=10.0.0.2"
                    : "2001:db8::7, 10.0.0.2";
            Call call = fuzz.random().nextBoolean()
                    ? Call.get("/").withHeader(header, invented).withHeader(header, appended)
                    : Call.get("/").withHeader(header, invented + "," + appended);

            assertThat(new Proxies(TRUSTED, header)
                            .clientOf(call.from("10.0.0.1"))
                            .address())
                    .isEqualTo(Address.parse("2001:db8::7"));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Forwarded-For", "Forwarded"})
    void anyHeaderGivesAClient(String header) {
        fuzz.check(10_000, () -> fuzz.text(10, HEADER_PIECES), text -> {
            Client client = new Proxies(TRUSTED, header)
                    .clientOf(Call.get("/").from("10.0.0.1").withHeader(header, text));
            assertThat(!client.hidden() || TRUSTED.contains(client.address())).isTrue();
        });
    }

    /** In brackets, the JDK never takes the text for a name to look up. */
    private static InetAddress literal(String text) {
        try {
            return InetAddress.getAllByName("[" + text + "]")[0];
        } catch (UnknownHostException e) {
            return null;
        }
    }

    /** Few bits vary, so that ranges often nest and touch. */
    private Range range() {
        int prefix = 16 + fuzz.below(113);
        BigInteger bits = BigInteger.valueOf(0x2001)
                .shiftLeft(112)
                .setBit(fuzz.below(112))
                .setBit(fuzz.below(112));
        return new Range(bits.shiftRight(128 - prefix).shiftLeft(128 - prefix), prefix);
    }

    private static Address address(BigInteger bits) {
        ByteBuffer bytes = ByteBuffer.wrap(bits.toByteArray());
        return new Address(bytes.getLong(), bytes.getLong());
    }

    private record Range(BigInteger first, int prefix) {
        BigInteger size() {
            return BigInteger.ONE.shiftLeft(128 - prefix);
        }

        boolean holds(BigInteger bits) {
            return bits.xor(first).compareTo(size()) < 0;
        }

        @Override
        public String toString() {
            return address(first) + "/" + prefix;
        }
    }
}
