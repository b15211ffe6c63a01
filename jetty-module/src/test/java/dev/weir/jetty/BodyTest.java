package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.LocalConnector.LocalEndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bodies that Weir reads ahead of the application. */
class BodyTest extends Embedded {
    private static final String BY_NAME = "by: 'field:name', limit: 1/h";
    private static final String HEAD =
            "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/x-www-form-urlencoded\r\n";
    private static final String UNFINISHED = HEAD + "Content-Length: 8\r\n\r\nname=";

    @ParameterizedTest
    @EnumSource
    void stalledBodiesHoldNoThreadAndArriveWhole(Scripted application) throws Exception {
        settings = "body: {timeout: 5min}";
        start(
                BY_NAME,
                application.create(
                        call -> call.out().write(call.parameter().apply("name").getBytes(UTF_8))));
        List<LocalEndPoint> clients = Stream.generate(() -> connector.executeRequest(UNFINISHED))
                .limit(10 * THREADS)
                .toList();
        assertThat(send("POST /", "name=ann").getContent()).isEqualTo("ann");
        assertThat(send("POST /", "name=ann").getStatus()).isEqualTo(429);
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).addInputAndExecute(Integer.toString(100 + i));
            assertThat(responseOf(clients.get(i)).getContent()).isEqualTo(Integer.toString(100 + i));
        }
    }

    @Test
    void aBodyThatStopsIsRefusedAtTheDeadlineAndNotAtTheIdleTimeout() throws Exception {
        settings = "body: {timeout: 2s}";
        start(BY_NAME, Handlers.saying(() -> ""));
        // A cold JVM could spend the whole idle timeout loading classes, before Weir has the request.
        send("POST /", "name=ann");
        connector.setIdleTimeout(700);
        HttpTester.Response response = send(UNFINISHED);
        assertThat(response.getStatus()).isEqualTo(408);
        assertThat(response.getContent()).contains("body_timeout");
        assertThat(response.get("Connection")).isEqualTo("close");
    }

    @Test
    void aCoreHandlerGetsTheChunksAndTheTrailersAndTheConnectionLivesOn() throws Exception {
        start(BY_NAME, new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                String body = Content.Source.asString(request);
                Content.Sink.write(response, true, body + request.getTrailers().get("Sum"), callback);
                return true;
            }
        });
        LocalEndPoint client = connector.connect();
        for (String name : List.of("ann", "bob")) {
            client.addInputAndExecute(
                    HEAD + "Transfer-Encoding: chunked\r\n\r\n5\r\nname=\r\n3\r\n" + name + "\r\n0\r\nSum: 7\r\n\r\n");
            assertThat(responseOf(client).getContent()).isEqualTo("name=" + name + "7");
        }
    }

    private static HttpTester.Response responseOf(LocalEndPoint client) throws Exception {
        return HttpTester.parseResponse(client.getResponse(false, 2, TimeUnit.MINUTES));
    }
}
