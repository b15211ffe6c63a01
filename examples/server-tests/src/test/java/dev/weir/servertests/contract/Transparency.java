package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Server;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** What is admitted behaves as it does without Weir. */
public interface Transparency extends Group {

    @Test
    @Rules("static: {match: /static/*, limit: 3/h}")
    default void staticFilesKeepRangesAndConditions() {
        Client client = client();
        Answer whole = client.get("/static/fox.txt");
        assertThat(whole.body()).isEqualTo("The quick brown fox jumps over the lazy dog.\n");
        assertThat(client.with("Range", "bytes=4-8").get("/static/fox.txt").body())
                .isEqualTo("quick");
        assertThat(client.with("If-Modified-Since", whole.header("Last-Modified"))
                        .statuses(2, "/static/fox.txt"))
                .containsExactly(304, 429);
    }

    @Test
    default void largeUploadsArriveWhole() {
        byte[] body = new byte[16 << 20];
        new Random(1).nextBytes(body);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        Client client = client();
        assertThat(Stream.of(
                                BodyPublishers.ofByteArray(body),
                                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                        .map(sizedOrChunked -> client.send("POST", TWO + "?do=checksum", sizedOrChunked)
                                .body()))
                .containsOnly(body.length + " " + checksum.getValue());
    }

    @Test
    @Rules("form-body: {match: /probe/form-body, by: query:id | user, limit: 1/h}")
    default void aFormsBodyIsLeftUnread() {
        assertThat(client().post("/probe/form-body?do=echo", "id=1&b=%C3%A4").body())
                .isEqualTo("id=1&b=%C3%A4");
    }

    @Test
    default void eachHttp2StreamIsCounted() throws Exception {
        HttpClient http2 =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_2).build();
        Client client = client();
        for (int expected : List.of(200, 200, 429)) {
            HttpResponse<String> response =
                    http2.send(client.request(TWO + "?do=async").build(), BodyHandlers.ofString());
            assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
            assertThat(response.statusCode()).isEqualTo(expected);
            assertThat(response.body()).contains(expected == 200 ? "later" : "rate_limited");
        }
    }

    @Test
    @Rules("socket: {match: /probe/socket, limit: 1/h}")
    default void aWebSocketWorksAndOnlyItsHandshakeIsCounted() throws Exception {
        Client client = client();
        CompletableFuture<String> echoed = new CompletableFuture<>();
        WebSocket socket = Client.HTTP
                .newWebSocketBuilder()
                .header("X-Forwarded-For", client.address())
                .buildAsync(
                        URI.create("ws://" + Server.HOST + ":" + client.port() + "/probe/socket"),
                        new WebSocket.Listener() {
                            @Override
                            public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
                                echoed.complete(text.toString());
                                return null;
                            }
                        })
                .join();
        assertThat(client.get("/probe/socket").status()).isEqualTo(429);
        socket.sendText("hello", true).join();
        assertThat(echoed).succeedsWithin(Await.PATIENCE).isEqualTo("hello");
        socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
    }

    @Test
    default void weirsLibrariesAreHiddenFromTheApplication() {
        assertThat(Stream.of(
                                "dev/weir/probe/Echo.class",
                                "org/snakeyaml/engine/v2/api/Load.class",
                                "com/dynatrace/hash4j/hashing/Hashing.class",
                                "com/fasterxml/jackson/core/JsonFactory.class",
                                "com/github/benmanes/caffeine/cache/Caffeine.class",
                                "org/redisson/Redisson.class",
                                "io/netty/channel/Channel.class",
                                "com/hazelcast/core/Hazelcast.class",
                                "META-INF/services/javax.cache.spi.CachingProvider")
                        .filter(name -> client().with("X-Probe-Resource", name)
                                .get("/probe/any?do=resource")
                                .body()
                                .equals("true")))
                .containsExactly("dev/weir/probe/Echo.class");
    }
}
