package dev.weir.hazelcast.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.internal.nio.BufferObjectDataOutput;
import com.hazelcast.internal.serialization.InternalSerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.weir.algorithm.Algorithm;
import dev.weir.algorithm.Quota;
import dev.weir.algorithm.Window;
import dev.weir.hazelcast.member.Step.Action;
import dev.weir.hazelcast.member.Step.Limit;
import dev.weir.hazelcast.member.Step.Part;
import java.io.IOException;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bytes that docs/hazelcast.md promises. Members and nodes of other versions depend on them. */
class FormatTest {
    private static final InternalSerializationService HAZELCAST = new DefaultSerializationServiceBuilder().build();
    private static final Limit LIMIT =
            new Limit("a", new Quota(Algorithm.FIXED_WINDOW, 5, Window.of(Duration.ofMillis(1)), 5, false).meter());
    private static final Call CALL = new Call(
            7,
            8,
            48,
            9,
            List.of(
                    new Step(Action.CHARGE, List.of(new Part(LIMIT, "k", Step.Role.FORCE, 2, 0)), 0, 16),
                    new Step(Action.PEEK, List.of(new Part(LIMIT, "k", Step.Role.CHECK, 1, 0)), 0, 0)));

    @Test
    void aStoredValue() throws IOException {
        Ledger ledger = new Ledger();
        ledger.apply(CALL, 16, 0);
        assertEncoding(ledger, new Ledger(), """
                01 0000000000000001 00000000000003e8
                00000001 0000000000000007 0000000000000008 0000000000000800
                00000001 00000001 61
                00000001 00000001 6b 00000000000003e8 0000000000000020 0000000000000002 00000002 00000000000003e8 0000000000000002
                """);
    }

    @Test
    void aCall() throws IOException {
        assertEncoding(new Decide(CALL), new Decide(), """
                01 0000000000000007 0000000000000008 0000000000000030 00000009 00000002
                00 0000000000000000 0000000000000010 00000001
                  ffffffff 00000001 61 02 0000000000000005 00000000000003e8 00000000 00000001 5a 0000000000000005 00
                  00000001 6b 02 0000000000000002 0000000000000000
                01 0000000000000000 0000000000000000 00000001
                  00000000 00000001 6b 01 0000000000000001 0000000000000000
                """);
    }

    @ParameterizedTest
    @EnumSource
    void everyKindOfMeterTravels(Algorithm algorithm) throws IOException {
        Quota quota = Quota.of(algorithm, 5, Window.of(Period.ofMonths(1), ZoneId.of("Asia/Tokyo")));
        BufferObjectDataOutput out = HAZELCAST.createObjectDataOutput();
        Format.writeMeter(out, quota.meter());
        assertThat(Format.readMeter(HAZELCAST.createObjectDataInput(out.toByteArray()))
                        .quota())
                .isEqualTo(quota);
    }

    @Test
    void whatALaterVersionWroteIsRefusedByName() {
        assertThatThrownBy(() -> read(new Ledger(), "02")).hasMessageContaining("doesn't know format 2");
        assertThatThrownBy(() -> read(new Probe(), "010000000163")).hasMessageContaining("kind of limit 99");
    }

    private static void assertEncoding(DataSerializable value, DataSerializable blank, String bytes)
            throws IOException {
        String hex = bytes.replaceAll("\\s", "");
        assertThat(write(value)).isEqualTo(hex);
        read(blank, hex);
        assertThat(write(blank)).isEqualTo(hex);
    }

    private static String write(DataSerializable value) throws IOException {
        BufferObjectDataOutput out = HAZELCAST.createObjectDataOutput();
        value.writeData(out);
        return HexFormat.of().formatHex(out.toByteArray());
    }

    private static void read(DataSerializable blank, String hex) throws IOException {
        blank.readData(HAZELCAST.createObjectDataInput(HexFormat.of().parseHex(hex)));
    }
}
