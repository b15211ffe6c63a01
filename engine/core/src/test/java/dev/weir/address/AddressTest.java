package dev.weir.address;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {

    @ParameterizedTest
    @CsvSource({
        "203.0.113.7, 203.0.113.7",
        "203.0.113.7:1001, 203.0.113.7",
        "0.0.0.0, 0.0.0.0",
        "::ffff:203.0.113.7, 203.0.113.7",
        "::FFFF:cb00:7107, 203.0.113.7",
        "[::ffff:203.0.113.7]:443, 203.0.113.7",
        "::203.0.113.7, 203.0.113.7",
        "64:ff9b::203.0.113.7, 203.0.113.7",
        "2001:DB8:0:1:0:0:0:1, 2001:db8:0:1::1",
        "[2001:db8::1], 2001:db8::1",
        "2001:db8:0:0:1:0:0:1, 2001:db8::1:0:0:1",
        "fe80::1%eth0, fe80::1",
        "0:0:0:0:0:0:0:1, ::1",
        "1:2:3:4:5:6:7::, 1:2:3:4:5:6:7:0",
        "::, ::"
    })
    void hasOneSpelling(String text, String canonical) {
        assertThat(Address.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "unknown",
                "localhost",
                "1.2.3",
                "1.2.3.4.5",
                "1.2.3.256",
                "01.2.3.4",
                "1..2.3",
                "1.2.3.",
                "0x7f.0.0.1",
                "١.٢.٣.٤",
                ":::",
                "1::2::3",
                "1:2:3:4:5:6:7",
                "1:2:3:4:5:6:7:8:9",
                "1:2:3:4::5:6:7:8",
                "12345::",
                "::1:",
                ":1::",
                "1.2.3.4::",
                "[",
                "[]",
                "[::1",
                "[::1]x",
                "g::"
            })
    void rejectsWhatIsNoAddress(String text) {
        assertThat(Address.parse(text)).isNull();
    }

    @Test
    void readsWhatTheJdkWritesAndWhatItWritesItself() throws Exception {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            ByteBuffer bytes = ByteBuffer.allocate(16).putShort((short) 0x2001);
            while (bytes.hasRemaining()) {
                bytes.putShort((short) (random.nextBoolean() ? 0 : random.nextInt() >>> random.nextInt(32)));
            }
            Address address = new Address(bytes.getLong(0), bytes.getLong(8));

            assertThat(Address.parse(InetAddress.getByAddress(bytes.array()).getHostAddress()))
                    .isEqualTo(address);
            assertThat(Address.parse(address.toString())).isEqualTo(address);
        }
    }

    @Test
    void survivesAnyText() {
        Random random = new Random(2);
        String[] pieces = {":", "::", ".", "1", "0", "ffff", "255", "1.2.3.4", "[", "]", "%", "x", " "};
        int valid = 0;
        for (int i = 0; i < 200_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            Address address = Address.parse(text.toString());
            if (address != null) {
                valid++;
                assertThat(Address.parse(address.toString())).isEqualTo(address);
            }
        }
        assertThat(valid).isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.0, true", "10.255.255.255, true", "10.2.0.1, true", "11.0.0.0, false", "9.255.255.255, false",
        "192.0.2.10, true", "192.0.2.11, false", "2001:db8:ffff::1, true", "2001:db9::, false", "fd00::5, true"
    })
    void findsAddressesInOverlappingNetworks(String address, boolean contained) {
        Networks networks = new Networks(
                Stream.of("10.1.0.0/16", "10.0.0.0/24", "10.0.0.0/8", "192.0.2.10", "2001:db8::/32", "fc00::/7")
                        .map(Network::parse)
                        .toList());

        assertThat(networks.contains(Address.parse(address))).isEqualTo(contained);
    }
}
