package dev.weir.hazelcast;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cache.Origin;
import dev.weir.time.SystemClock;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cache on a member that has only the packaged jar, and on an embedded one that joins it later. */
class CacheMemberIT {

    @Test
    @SuppressWarnings("try")
    void responsesAndPurgesReachAMemberThatJoins(@TempDir Path folder) throws Exception {
        Ports ports = Ports.free(2);
        List<String> urls = IntStream.range(0, 30).mapToObj(i -> "/a?" + i).toList();
        try (MemberProcess member =
                        new MemberProcess(folder, ports, 0, List.of(Path.of("target/weir-hazelcast-member.jar")));
                Origin client = new Origin("cache-store: " + ports.client("30s"), "", new SystemClock())) {
            urls.forEach(url -> client.serve(get(url), ok("old")));
            try (Origin embedded = new Origin("cache-store: " + ports.embedded(1, "30s"), "", new SystemClock())) {
                assertThat(urls)
                        .map(url -> embedded.serve(get(url), ok("new")).body())
                        .containsOnly("old");
                embedded.cache.purgeUrl("/a?1");
                embedded.serve(get("/a?1"), ok("newer"));
                eventually(
                        "the purge arrives",
                        () -> !client.serve(get("/a?1"), ok("new")).body().equals("old"));
            }
        }
    }
}
