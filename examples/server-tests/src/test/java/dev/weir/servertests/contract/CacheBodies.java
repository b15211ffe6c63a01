package dev.weir.servertests.contract;

import static dev.weir.servertests.contract.Caching.CACHED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Client;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body comes through the cache whole, however it is written and whoever compresses it. */
public interface CacheBodies extends Group {

    private static String page(int run, int lines) {
        return IntStream.range(0, lines).mapToObj(line -> "\nlíne " + line).collect(joining("", "run " + run, ""));
    }

    /** Keeps megabytes out of a failure's message. */
    private static void assertIsPage(String body, int run, int lines) {
        String page = page(run, lines);
        assertThat(body.equals(page))
                .as("'%.20s…' of %d characters is run %d of %d", body, body.length(), run, page.length())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stream",
                "sized",
                "writer",
                "writer&flush",
                "async=original",
                "async=original&writer",
                "async=wrapped&writer",
                "async=dispatch",
                "async=dispatch&writer"
            })
    default void aResponseIsStoredWholeOrStreamsThroughWhole(String how) {
        String path = CACHED + "/written-" + how.replaceAll("\\W", "-");
        assertIsPage(Caching.fill(client(), path + "?lines=1&" + how).body(), 1, 1);
        assertIsPage(Caching.fill(client(), path + "?lines=9000&" + how).body(), 2, 9000);
        String tooLarge = path + "?lines=100000&" + how;
        assertIsPage(client().get(tooLarge).body(), 3, 100_000);
        assertIsPage(client().get(tooLarge).body(), 4, 100_000);
    }

    private String fetch(String url, String encoding) throws Exception {
        HttpRequest request =
                client().with("Accept-Encoding", encoding).request(url).build();
        HttpResponse<byte[]> response = Client.HTTP.send(request, BodyHandlers.ofByteArray());
        boolean gzip = encoding.equals("gzip");
        assertThat(response.headers().allValues("Content-Encoding")).isEqualTo(gzip ? List.of("gzip") : List.of());
        InputStream body = new ByteArrayInputStream(response.body());
        return new String((gzip ? new GZIPInputStream(body) : body).readAllBytes(), UTF_8);
    }

    /** The server compresses text for a client that accepts that. With {@code gzip}, the application does. */
    @ParameterizedTest
    @CsvSource({
        "server, gzip, identity",
        "server, identity, gzip",
        "sized, gzip, identity",
        "gzip, gzip, identity",
        "gzip, identity, gzip"
    })
    default void compressionNeverCorruptsAHit(String by, String first, String second) throws Exception {
        String path = CACHED + "/compressed-" + by + "-" + first;
        String url = path + "?lines=9000&" + by;
        assertIsPage(fetch(url, first), 1, 9000);
        assertIsPage(fetch(url, first), 1, 9000);
        String other = fetch(url, second);
        int runs = runs(path).count();
        assertIsPage(other, runs, 9000);
        assertIsPage(fetch(url, second), runs, 9000);
        assertThat(runs(path).count()).isEqualTo(runs);
    }
}
