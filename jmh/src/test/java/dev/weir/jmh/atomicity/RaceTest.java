package dev.weir.jmh.atomicity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jmh.contender.Contender;
import dev.weir.jmh.contender.Deployment;
import dev.weir.jmh.contender.Limit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RaceTest {
    private static final long N = Race.LIMIT.permits();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "weir-sliding-window",
                "weir-sliding-log",
                "weir-fixed-window",
                "weir-token-bucket",
                "weir-leaky-bucket",
                "bucket4j-caffeine",
                "bucket4j-map",
                "tomcat-fast",
                "tomcat-exact",
                Deployment.CONTROL
            })
    void oneThreadAloneGetsExactlyTheLimit(String limiter) throws Exception {
        Tally tally = threeRounds(limiter, N);

        assertThat(tally.admitted).isEqualTo(3 * N).isEqualTo(tally.allowed);
        assertThat(tally.keysExhausted).isEqualTo(3);
        assertThat(tally.overshoot).isZero();
        assertThat(tally.wronglyRefused).isZero();
    }

    @Test
    void countsEachAdmissionPastTheLimit() throws Exception {
        assertThat(threeRounds("weir-token-bucket", N + 2).overshoot).isEqualTo(6);
    }

    @Test
    void countsThePermitsThatARefusedKeyHadLeft() throws Exception {
        assertThat(threeRounds("weir-token-bucket", N - 5).wronglyRefused).isEqualTo(15);
    }

    @Test
    void waitsForAnAdmissionThatARefusalOvertakes() {
        Race race = new Race(1);
        Tally tally = new Tally();
        for (long i = 1; i < N; i++) {
            race.attempt(key -> true, tally);
        }

        race.attempt(
                slow -> {
                    race.attempt(quick -> false, tally);
                    return true;
                },
                tally);

        assertThat(tally.keysExhausted).isOne();
        assertThat(tally.wronglyRefused).isZero();
    }

    private static Tally threeRounds(String limiter, long permits) throws Exception {
        Deployment deployment = Deployment.inMemory(8);
        Contender contender = deployment.contender(0, limiter, new Limit(permits, Limit.AGES));
        Race race = new Race(1);
        Tally tally = new Tally();
        for (long i = 0; i < 3 * (permits + 1); i++) {
            race.attempt(contender, tally);
        }
        deployment.stop();
        return tally;
    }
}
