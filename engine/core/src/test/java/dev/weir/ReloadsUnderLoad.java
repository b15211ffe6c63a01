package dev.weir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** For each adapter's tests: a hundred reloads fail no request and lose no count. The application is to be empty. */
public final class ReloadsUnderLoad {
    private static final int LIMIT = 1_000_000;
    private static final String RULES = "rules:\n  counted: {limit: " + LIMIT + "/day}\n";

    /** Every other edition moves the last verdict behind the authenticator, and follows each request to its end. */
    private static final String MORE = "  more: {by: user, limit: 9000000/day, concurrency: {max: 50}}\n";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicInteger sent = new AtomicInteger();
    private final Path file;

    public ReloadsUnderLoad(Path folder) throws IOException {
        file = Files.writeString(folder.resolve("weir.yaml"), RULES);
    }

    public Path file() {
        return file;
    }

    public void run(Weir weir, int port) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        Semaphore answers = new Semaphore(0);
        Callable<Void> client = () -> {
            while (!done.get()) {
                remainingAfterRequest(port);
                answers.release();
            }
            return null;
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<Void>> clients =
                    Stream.generate(() -> threads.submit(client)).limit(4).toList();
            for (int edition = 1; edition <= 100; edition++) {
                Files.writeString(file, edition % 2 == 0 ? RULES : RULES + MORE);
                weir.reload();
                assertThat(weir.gate().capOf("more").isPresent()).isEqualTo(edition % 2 == 1);
                answers.drainPermits();
                assertThat(answers.tryAcquire(5, 2, TimeUnit.MINUTES))
                        .as("requests are answered")
                        .isTrue();
            }
            done.set(true);
            for (Future<Void> each : clients) {
                each.get();
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(remainingAfterRequest(port)).isEqualTo(LIMIT - sent.get());
    }

    private long remainingAfterRequest(int port) throws Exception {
        sent.incrementAndGet();
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/nothing"))
                .timeout(Duration.ofMinutes(2))
                .build();
        HttpResponse<Void> response = http.send(request, HttpResponse.BodyHandlers.discarding());
        assertThat(response.statusCode()).isEqualTo(404);
        return response.headers().firstValueAsLong("X-RateLimit-Remaining").orElse(-1);
    }
}
