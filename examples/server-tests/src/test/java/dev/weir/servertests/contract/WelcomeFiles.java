package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** For adapters that can tell which file the container will serve for a directory. */
public interface WelcomeFiles extends Group {

    @Test
    @Rules("welcome: {match: /index.html, by: header:X-Visitor, limit: 2/h}")
    default void aWelcomeFilesRuleCountsItsDirectory() {
        assertThat(Stream.of("/", "/index.html", "/", "/index.html")
                        .map(path -> client().with("X-Visitor", "one").get(path).status()))
                .containsExactly(200, 200, 429, 429);
    }
}
