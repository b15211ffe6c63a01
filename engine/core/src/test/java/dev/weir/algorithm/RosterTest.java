package dev.weir.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RosterTest {
    private static final long WINDOW = 1_000_000;

    private record Member(long time, long charges) {}

    @ParameterizedTest
    @EnumSource(names = {"DISTINCT", "LEASE"})
    void behavesAsAMapOfMembers(Algorithm algorithm) {
        Meter meter = Quota.of(algorithm, 5, Window.of(Duration.ofSeconds(1))).meter();
        long[] state = new long[Meter.WORDS];
        Map<Long, Member> members = new HashMap<>();
        Random random = new Random(4);
        Reading reading = new Reading();
        long time = 1_800_000_000_000_000L;
        int refusals = 0;
        for (int i = 0; i < 20_000; i++) {
            time += random.nextInt(3) * WINDOW / 20;
            long now = time;
            long id = random.nextInt(9);
            members.values().removeIf(member -> member.time() <= now - WINDOW);
            Member member = members.get(id);
            if (member != null && random.nextInt(3) == 0) {
                meter.refund(state, 0, id, member.time());
                members.compute(
                        id, (key, old) -> old.charges() == 1 ? null : new Member(old.time(), old.charges() - 1));
                continue;
            }
            meter.read(state, 0, now, id, reading);
            assertThat(reading.remaining()).isEqualTo(5 - members.size());
            if (member == null && members.size() == 5) {
                long oldest =
                        members.values().stream().mapToLong(Member::time).min().orElseThrow();
                assertThat(reading.retryIn()).isEqualTo(oldest + WINDOW - now);
                refusals++;
            } else {
                assertThat(reading.retryIn()).isZero();
                state = meter.charge(state, 0, now, id, reading);
                boolean adds = member != null && algorithm == Algorithm.DISTINCT;
                members.put(id, new Member(now, adds ? member.charges() + 1 : 1));
            }
        }
        assertThat(refusals).isGreaterThan(1000);
        assertThat((long) state.length).isLessThanOrEqualTo(meter.maxWords());
    }
}
