package dev.weir.body;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.gate.Call;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodiesTest {
    private static final int KB = 1024;

    private final AtomicLong now = new AtomicLong();
    private final Bodies bodies = new Bodies(limits("{max-size: 116KB, max-total: 200KB, timeout: 2s}"), now::get);

    @Test
    void keepsTheBytesHoweverTheyArrive() {
        Random random = new Random(1);
        byte[] sent = new byte[116 * KB];
        random.nextBytes(sent);
        BodyBuffer buffer = open();
        int at = 0;
        while (at < sent.length) {
            int count = Math.min(random.nextInt(3000), sent.length - at);
            assertThat(buffer.accept(ByteBuffer.wrap(sent, at, count))).isTrue();
            at += count;
        }
        assertThat(bodies.held()).isEqualTo(100 * KB);
        buffer.release();
        buffer.release();
        assertThat(bodies.held()).isZero();
        assertThat(buffer.bytes()).isEqualTo(ByteBuffer.wrap(sent));
    }

    @Test
    void refusesABodyThatIsOrWillBeTooLarge() {
        assertRefused(413, bodies.open(new Call("POST /").withHeader("Content-Length", "118785")));
        BodyBuffer chunked = filled(116 * KB);
        assertThat(chunked.accept(ByteBuffer.allocate(1))).isFalse();
        assertRefused(413, chunked);
        assertThat(bodies.held()).isZero();
    }

    @Test
    void takesNothingForWhatIsOnlyAnnounced() {
        BodyBuffer buffer = bodies.open(new Call("POST /").withHeader("Content-Length", "118784"));
        buffer.accept(ByteBuffer.allocate(10 * KB));
        buffer.accept(ByteBuffer.allocate(6 * KB));
        assertThat(buffer.isRefused()).isFalse();
        assertThat(bodies.held()).isZero();
    }

    @Test
    void stalledUploadsLockOutOnlyOtherLargeBodies() {
        BodyBuffer stalled = filled(116 * KB);
        filled(116 * KB);
        assertRefused(503, filled(16 * KB + 1));
        assertThat(filled(16 * KB).isRefused()).isFalse();
        stalled.timedOut();
        assertRefused(408, stalled);
        assertThat(filled(116 * KB).isRefused()).isFalse();
    }

    @Test
    void refusesBytesAfterTheDeadlineButNotAFinishedBody() {
        BodyBuffer finished = filled(1);
        BodyBuffer slow = filled(1);
        now.set(1_500_000);
        assertThat(slow.timeLeft()).isEqualTo(500_000);
        now.set(2_000_001);
        assertThat(slow.accept(ByteBuffer.allocate(1))).isFalse();
        assertRefused(408, slow);
        assertThat(finished.fields().all("a")).isEmpty();
    }

    @Test
    void takesNothingOnceReleased() {
        BodyBuffer aborted = filled(20 * KB);
        aborted.release();
        assertThat(aborted.accept(ByteBuffer.allocate(50 * KB))).isFalse();
        assertThat(bodies.held()).isZero();
    }

    @Test
    void holdsTheTotalAcrossThreads() {
        assertThat(IntStream.range(0, 200)
                        .parallel()
                        .filter(i -> !filled(26 * KB).isRefused()))
                .hasSize(20);
    }

    @Test
    void hasDefaults() {
        assertThat(BodyLimits.read(Optional.empty()))
                .isEqualTo(new BodyLimits(KB * KB, 64L * KB * KB, Duration.ofSeconds(10)))
                .isEqualTo(limits("{}"));
    }

    @ParameterizedTest
    @CsvSource({
        "{max-size: 100MB}, raise max-total",
        "{max-size: 0KB}, from 1B to 1GB",
        "{timeout: 0s}, from 1ms to 1h",
        "{maxsize: 1MB}, did you mean 'max-size'"
    })
    void explainsLimitsThatCannotWork(String yaml, String advice) {
        assertThatExceptionOfType(RulesException.class)
                .isThrownBy(() -> limits(yaml))
                .withMessageContainingAll("weir.yaml:1", advice);
    }

    private static BodyLimits limits(String yaml) {
        return BodyLimits.read(Optional.of(Yaml.parse("weir.yaml", yaml, name -> null)));
    }

    private BodyBuffer open() {
        return bodies.open(new Call("POST /"));
    }

    private BodyBuffer filled(int size) {
        BodyBuffer buffer = open();
        buffer.accept(ByteBuffer.allocate(size));
        return buffer;
    }

    private static void assertRefused(int status, BodyBuffer buffer) {
        assertThat(buffer.isRefused()).isTrue();
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(buffer::fields)
                .satisfies(e -> assertThat(e.status()).isEqualTo(status));
    }
}
