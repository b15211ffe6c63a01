package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Streams, which a client can reset, and whose head needn't say whether a body follows. */
class Http2Test extends Embedded {
    private final HttpClient http = HttpClient.newHttpClient();
    private final ServerConnector h2c =
            new ServerConnector(server, 0, 1, new HttpConnectionFactory(), new HTTP2CServerConnectionFactory());

    /** The first request upgrades the connection. */
    private void connect() throws Exception {
        h2c.setHost("127.0.0.1");
        server.addConnector(h2c);
        server.start();
        assertThat(send(to("/hello")).version()).isEqualTo(HttpClient.Version.HTTP_2);
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + h2c.getLocalPort() + path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.sendAsync(request.build(), BodyHandlers.ofString()).get(2, MINUTES);
    }

    @ParameterizedTest
    @EnumSource
    void aResetFreesNoPermitWhileAsyncWorkGoesOn(Scripted application) throws Exception {
        CompletableFuture<Runnable> working = new CompletableFuture<>();
        CompletableFuture<Void> listening = new CompletableFuture<>();
        CompletableFuture<Throwable> reset = new CompletableFuture<>();
        install("match: /work, concurrency: {max: 1, queue: 1, wait: 1s}", application.create(call -> {
            if (call.parameter().apply("async") != null) {
                working.complete(call.startAsync().get());
            }
        }));
        server.insertHandler(new Handler.Wrapper() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                boolean handled = super.handle(request, response, callback);
                if ("async".equals(request.getHttpURI().getQuery())) {
                    request.addFailureListener(reset::complete);
                    listening.complete(null);
                }
                return handled;
            }
        });
        connect();
        var leaving = http.sendAsync(to("/work?async").build(), BodyHandlers.discarding());
        listening.get(2, MINUTES);
        leaving.cancel(true);
        reset.get(2, MINUTES);
        assertThat(send(to("/work")).statusCode()).isEqualTo(429);
        working.join().run();
        long deadline = System.nanoTime() + MINUTES.toNanos(2);
        while (send(to("/work")).statusCode() != 200) {
            assertThat(deadline - System.nanoTime()).isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBodyOfNoStatedLengthIsReadAndKept(Scripted application) throws Exception {
        install(
                "match: /form, by: 'field:name', limit: 1/h",
                application.create(call -> call.out()
                        .write(String.valueOf(call.parameter().apply("name")).getBytes(UTF_8))));
        connect();
        for (int i = 0; i < 50; i++) {
            byte[] form = ("name=" + i).getBytes(UTF_8);
            HttpRequest.Builder post = to("/form")
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(form)));
            assertThat(send(post).body()).isEqualTo(Integer.toString(i));
            assertThat(send(to("/form?name=" + i)).statusCode()).isEqualTo(429);
        }
    }
}
