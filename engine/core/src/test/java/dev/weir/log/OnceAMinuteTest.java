package dev.weir.log;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OnceAMinuteTest {
    @Test
    void isDueAtOnceAndThenAfterEachFullMinute() {
        OnceAMinute warning = new OnceAMinute();

        assertThat(LongStream.range(-10, 120).filter(second -> warning.isDue(second, SECONDS)))
                .containsExactly(-10L, 50L, 110L);
    }
}
