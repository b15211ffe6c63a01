package dev.weir.console.site;

import static dev.weir.console.site.Reports.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.console.site.History.Point;
import dev.weir.console.site.History.Rate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final History history = new History();
    private long now;

    @Test
    void addsUpEachNodesRateByItsOwnClock() {
        sample(node("a").at(0).rule("r", 100, 0, 0), node("b").at(50_000).rule("r", 7000, 0, 0));
        Point point = sample(
                node("a").at(2000).rule("r", 120, 4, 1), node("b").at(54_000).rule("r", 7020, 0, 0));

        assertThat(point.all()).isEqualTo(new Rate(15, 2));
        assertThat(point.rules()).isEqualTo(Map.of("r", new Rate(15, 2)));
    }

    @Test
    void aNodeThatJoinsLeavesOrReportsLateMakesNoSpike() {
        sample(node("a").at(0).rule("r", 0, 0, 0));
        Reports a = node("a").at(2000).rule("r", 20, 0, 0);

        assertThat(sample(a, node("b").rule("r", 9_000_000, 0, 0)).all()).isEqualTo(new Rate(10, 0));
        assertThat(sample(a).all()).isEqualTo(new Rate(10, 0));
        assertThat(sample(node("a").at(6000).rule("r", 60, 0, 0)).all()).isEqualTo(new Rate(10, 0));
    }

    @Test
    void keepsAQuarterOfAnHourOfTheBusiestRules() {
        for (int step = 0; step < 500; step++) {
            Reports node = node("a").at(now);
            for (int rule = 0; rule < 120; rule++) {
                node.rule("r" + rule, (long) step * rule, 0, 0);
            }
            sample(node);
        }

        List<Point> all = history.since("site", 0);
        assertThat(all).hasSize(450);
        assertThat(all.get(0).rules()).hasSize(100).containsKey("r119").doesNotContainKey("r19");
    }

    @Test
    void forgetsASiteThatIsGone() {
        sample(node("a"));
        history.add(now, Map.of());

        assertThat(history.since("site", 0)).isEmpty();
    }

    private Point sample(Reports... nodes) {
        now += 2000;
        history.add(now, Map.of("site", Stream.of(nodes).map(Reports::report).toList()));
        return history.since("site", now - 1).get(0);
    }
}
