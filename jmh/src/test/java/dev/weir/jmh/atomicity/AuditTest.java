package dev.weir.jmh.atomicity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.jmh.contender.Limit;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTest {
    private static final Limit THREE_A_SECOND = new Limit(3, Duration.ofSeconds(1));

    @Test
    void findsTheFullestSpanAcrossAWindowsEdge() {
        Call[] edge = {yes(900), yes(910), yes(920), yes(1010), yes(1020), yes(1030), yes(2500)};

        assertThat(audit(Promise.FIXED_WINDOW, edge).mostInSpan()).isEqualTo(6);
        assertThat(audit(Promise.FIXED_WINDOW, edge).overshoot()).isZero();
        assertThat(audit(Promise.SLIDING_WINDOW, edge).overshoot()).isEqualTo(3);
        assertThat(audit(Promise.BUCKET, edge).overshoot()).isEqualTo(3);
    }

    @Test
    void aPermitMayComeBackAfterExactlyOneWindow() {
        Audit audit = audit(Promise.SLIDING_LOG, yes(0), yes(0), yes(0), yes(1000));

        assertThat(audit.mostInSpan()).isEqualTo(3);
        assertThat(audit.overshoot()).isZero();
        assertThat(audit.allowed()).isEqualTo(6);
        assertThat(audit(Promise.SLIDING_LOG, yes(0), yes(0), yes(0), yes(990)).overshoot())
                .isOne();
    }

    @Test
    void aSlowCallCountsOnlyInSpansThatHoldAllOfIt() {
        Call slow = new Call(500_000, 1_200_000, true);

        assertThat(audit(Promise.SLIDING_LOG, yes(0), yes(0), yes(0), slow).overshoot())
                .isZero();
    }

    @Test
    void aBucketIsHeldToItsRateInShortSpansToo() {
        assertThat(audit(Promise.BUCKET, yes(0), yes(0), yes(0), yes(340)).overshoot())
                .isZero();
        assertThat(audit(Promise.BUCKET, yes(0), yes(0), yes(0), yes(300)).overshoot())
                .isOne();
    }

    @Test
    void aRefusalIsWrongOnceThePermitIsDue() {
        Call[] calls = {yes(0), yes(0), yes(0), no(300), no(400), no(990), no(1030), no(1060)};

        assertThat(audit(Promise.BUCKET, calls).wronglyRefused()).isEqualTo(4);
        assertThat(audit(Promise.SLIDING_LOG, calls).wronglyRefused()).isEqualTo(2);
        assertThat(audit(Promise.SLIDING_WINDOW, calls).wronglyRefused()).isOne();
    }

    @Test
    void onlyAnAdmissionThatMayHaveComeFirstExcusesARefusal() {
        Call overtaken = new Call(50_000, 200_000, true);

        assertThat(audit(Promise.SLIDING_LOG, yes(0), yes(0), no(100), overtaken)
                        .wronglyRefused())
                .isZero();
        assertThat(audit(Promise.SLIDING_LOG, yes(0), yes(0), no(100), yes(150)).wronglyRefused())
                .isOne();
    }

    @Test
    void theSteadyLoadIs300ASecond() {
        assertThat(Load.STEADY.times(100, 1_000_000))
                .hasSize(900)
                .startsWith(0, 3333)
                .endsWith(2_996_666);
    }

    private static Audit audit(Promise promise, Call... calls) {
        return new Audit(List.of(calls), promise, THREE_A_SECOND);
    }

    private static Call yes(long millis) {
        return new Call(millis * 1000, millis * 1000, true);
    }

    private static Call no(long millis) {
        return new Call(millis * 1000, millis * 1000, false);
    }
}
