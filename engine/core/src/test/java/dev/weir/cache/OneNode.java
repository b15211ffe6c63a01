package dev.weir.cache;

import dev.weir.FakeClock;
import dev.weir.time.SystemClock;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** A cache of 1 MB, for responses of up to 100 KB, on a clock that stands still. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OneNode {
    final FakeClock clock = new FakeClock();

    @AutoClose
    final Origin node =
            new Origin("cache: {max-size: 1MB, max-response: 100KB}", "", () -> SystemClock.micros(clock.instant()));

    void pass(int seconds) {
        clock.advance(Duration.ofSeconds(seconds));
    }

    /** What the client gets if the application would now answer "new". */
    Reply again(Ask ask) {
        return node.serve(ask, Reply.ok("new"));
    }

    Reply again(String url, String... lines) {
        return again(Ask.get(url, lines));
    }

    /** Has the application answer "old". */
    Reply fill(String url, String... responseLines) {
        return node.serve(Ask.get(url), Reply.ok("old", responseLines));
    }
}
