package dev.weir.jmh.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.jmh.report.Targets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompareTest {

    static Stream<String> names() {
        return Stream.concat(Plan.SECTIONS.stream(), Targets.ROWS.stream());
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachSectionAndRowPicksAPartOfTheQuickForm(String name) {
        assertThat(seconds("quick", "--only", name)).isPositive().isLessThan(seconds("quick") / 3);
    }

    @Test
    void theQuickFormIsPlannedForAboutTenMinutes() {
        assertThat(seconds("quick") / 60).isBetween(8.0, 11.5);
    }

    @Test
    void whicheverTrialComesFirstInAJvmWarmsItUp() {
        List<Trial> weir = new Plan(Form.QUICK).batches(List.of("refusals")).get(0);

        assertThat(weir.get(0).timing().warmUp())
                .isGreaterThan(weir.get(1).timing().warmUp() + 5);
    }

    @Test
    void namesWhatIsWrongWithACommand() {
        assertThatThrownBy(() -> seconds("fast")).hasMessageContaining("quick, full");
        assertThatThrownBy(() -> seconds("quick", "--only", "redis,disk")).hasMessageContaining("'disk'");
        assertThatThrownBy(() -> seconds("quick", "--redis", "localhost")).hasMessageContaining("redis://");
        assertThatThrownBy(() -> seconds("quick", "--forks"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("forks");
    }

    @Test
    void readsWrkAndRejectsARoundWithRefusals() throws IOException {
        String served = "     90%  800.00us\n     99%    1.25ms\n  41000 requests in 1.00s\nRequests/sec:  40950.50\n";

        assertThat(Wrk.Round.parse(served)).isEqualTo(new Wrk.Round(40950.5, 1250));
        assertThatThrownBy(() -> Wrk.Round.parse(served + "  Non-2xx or 3xx responses: 7\n"))
                .hasMessageContaining("not every request");
    }

    private static double seconds(String... arguments) {
        return new Compare(Options.parse(Map.of(), arguments)).seconds();
    }
}
