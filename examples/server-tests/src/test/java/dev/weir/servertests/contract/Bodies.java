package dev.weir.servertests.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A body that Weir has read reaches the application as one that it hasn't, and reading it is bounded. */
public interface Bodies extends Group {
    Duration BODY_TIMEOUT = Duration.ofSeconds(5);
    String MULTIPART = "multipart/form-data; boundary=edge";

    /** The ways in which a body can travel. */
    enum Transport {
        SIZED,
        CHUNKED,
        EXPECT_CONTINUE,
        HTTP_2,
        HTTP_2_UNSIZED;

        private static final HttpClient HTTP2 =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_2).build();

        Answer post(Client client, String path, byte[] body) throws Exception {
            HttpClient http = this == HTTP_2 || this == HTTP_2_UNSIZED ? HTTP2 : Client.HTTP;
            if (http == HTTP2) {
                // The request that upgrades a connection still travels as HTTP/1.1.
                http.send(client.request("/probe/any").build(), BodyHandlers.discarding());
            }
            HttpRequest request = client.request(path)
                    .expectContinue(this == EXPECT_CONTINUE)
                    .POST(
                            this == CHUNKED || this == HTTP_2_UNSIZED
                                    ? BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))
                                    : BodyPublishers.ofByteArray(body))
                    .build();
            HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
            assertThat(response.version()).isEqualTo(http.version());
            return Answer.of(response);
        }
    }

    default boolean endsSilentUploads() {
        return true;
    }

    static String multipart(String account, String file) {
        return String.join(
                "\r\n",
                "--edge",
                "Content-Disposition: form-data; name=\"account\"",
                "",
                account,
                "--edge",
                "Content-Disposition: form-data; name=\"note\"",
                "",
                "Grüße",
                "--edge",
                "Content-Disposition: form-data; name=\"upload\"; filename=\"a b.txt\"",
                "Content-Type: text/plain",
                "",
                file,
                "--edge--",
                "");
    }

    /** Larger than any buffer on the way, and within Jetty's limit on forms. */
    private static String filler() {
        return IntStream.range(0, 20_000).mapToObj(Integer::toString).collect(joining("."));
    }

    private void readsTheSame(Transport transport, String type, String body, String... queries) throws Exception {
        Client client = client().with("Content-Type", type);
        int remaining =
                Integer.parseInt(client().get("/body/read?account=carol").remaining());
        for (String query : queries) {
            // Tomcat 8.5 by itself loses a form that comes over HTTP/2 without a length, so that is no reference.
            Transport reference = transport == Transport.HTTP_2_UNSIZED ? Transport.HTTP_2 : transport;
            Answer expected = reference.post(client, "/body/unread?" + query, body.getBytes(UTF_8));
            assertThat(expected.body()).as("%s without a rule, %s", type, query).contains("carol");
            Answer actual = transport.post(client, "/body/read?" + query, body.getBytes(UTF_8));
            assertThat(actual.body()).as("%s, %s", type, query).isEqualTo(expected.body());
            remaining--;
            assertThat(actual.remaining()).as("what the account has left").isEqualTo(Integer.toString(remaining));
        }
    }

    @ParameterizedTest
    @EnumSource
    @Rules("read: {match: /body/read, by: field:account, limit: 100000/h}")
    default void bytesAndCharactersAreTheSame(Transport transport) throws Exception {
        String[] ways = {"read=bytes", "read=reader", "charset=UTF-8&read=reader", "dispatch&read=bytes"};
        readsTheSame(transport, Client.FORM, "account=carol&note=Gr%C3%BC%C3%9Fe", ways);
        readsTheSame(transport, "application/json", "{\"account\": \"carol\", \"ä\": \"" + filler() + "\"}", ways);
        readsTheSame(transport, MULTIPART, multipart("carol", filler()), "read=bytes");
    }

    @ParameterizedTest
    @EnumSource
    default void aReadListenerGetsTheSame(Transport transport) throws Exception {
        readsTheSame(transport, Client.FORM, "account=carol", "listener");
        readsTheSame(transport, Client.FORM, "account=carol&filler=" + filler(), "listener");
    }

    @ParameterizedTest
    @EnumSource
    default void parametersAreTheSame(Transport transport) throws Exception {
        String form = "account=carol&note=Gr%C3%BC%C3%9Fe&a=2&a=3+4&empty=&filler=" + filler();
        readsTheSame(
                transport,
                Client.FORM,
                form,
                "a=1&read=parameters",
                "charset=UTF-8&read=parameters",
                "charset=ISO-8859-1&read=parameters",
                "read=parameters&read=bytes",
                "read=bytes&read=parameters",
                "dispatch&read=parameters");
        readsTheSame(transport, Client.FORM + "; charset=ISO-8859-1", "account=carol&note=%FC", "read=parameters");
        readsTheSame(transport, "application/json", "{\"account\": \"carol\"}", "read=parameters&read=bytes");
    }

    @ParameterizedTest
    @EnumSource
    default void partsAreTheSame(Transport transport) throws Exception {
        readsTheSame(
                transport,
                MULTIPART,
                multipart("carol", "\0\r\n--edg\r\n" + filler()),
                "read=parts",
                "read=parts&read=parameters",
                "charset=UTF-8&read=parameters&read=parts");
    }

    private Wire upload(Client client, String path, String... lines) throws IOException {
        return new Wire(client.with("Content-Type", Client.FORM), "POST", path, lines);
    }

    @Test
    @Rules("large: {match: /body/large, by: field:account, limit: 100/h}")
    default void aBodyOverTheCapIsRefused() throws Exception {
        int cap = 1 << 20;
        String largest = "account=dave&filler=" + "x".repeat(cap - 20);
        assertThat(client().post("/body/large?read=bytes", largest).body()).contains(cap + " with the hash");
        try (Wire announced = upload(client(), "/body/large", "Content-Length: " + (cap + 1), "Expect: 100-continue");
                Wire chunked = upload(client(), "/body/large", "Transfer-Encoding: chunked")) {
            chunked.send(Integer.toHexString(cap + 1) + "\r\n" + largest + "x\r\n0\r\n\r\n");
            assertThat(announced.status()).isEqualTo(413);
            assertThat(chunked.status()).isEqualTo(413);
        }
        assertThat(runs("/body/large").count()).isEqualTo(1);
    }

    @Test
    @Rules("""
            unsent-address: {match: /body/unsent, limit: 1/h}
            unsent-field: {match: /body/unsent, by: field:account, limit: 100/h}
            """)
    default void anAddressIsRefusedBeforeItsBodyIsRead() throws Exception {
        Client client = client();
        assertThat(client.post("/body/unsent?read=bytes", "account=erin").status())
                .isEqualTo(200);
        try (Wire wire = upload(client, "/body/unsent", "Content-Length: 100", "Expect: 100-continue")) {
            assertThat(wire.status()).isEqualTo(429);
        }
    }

    @Test
    @Rules("stalled: {match: /body/stalled, by: field:account, limit: 100/h}")
    default void aStalledUploadEndsAtTheDeadline() throws Exception {
        long start = System.nanoTime();
        try (Wire silent = upload(client(), "/body/stalled", "Content-Length: 100000");
                Wire dripping = upload(client(), "/body/stalled", "Content-Length: 100000")) {
            silent.send("account=fred");
            assertThat(client().post("/body/stalled?read=bytes", "account=gail").status())
                    .isEqualTo(200);
            Await.until("the dripping upload is answered", () -> dripping.isAnswered() || !dripping.trySend("x"));
            assertThat(dripping.status()).isEqualTo(408);
            if (endsSilentUploads()) {
                assertThat(silent.status()).isEqualTo(408);
            }
        }
        // The containers' own idle time-outs are 30 seconds or more.
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isBetween(BODY_TIMEOUT, Duration.ofSeconds(29));
        assertThat(runs("/body/stalled").count()).isEqualTo(1);
    }
}
