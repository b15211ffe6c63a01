package dev.weir.filter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Permits and reservations are held until the work ends, and tarpits hold no thread. */
class CompletionTest extends OnBothContainers {
    private final String capped = "/weir/capped/" + UUID.randomUUID();
    private final Semaphore began = new Semaphore(0);
    private final CompletableFuture<Void> mayEnd = new CompletableFuture<>();

    @BeforeParameterizedClassInvocation
    static void startServer(String container) throws Exception {
        start(container, """
                rules:
                  capped: {match: "/capped/{test}/*", concurrency: {max: 2, queue: 0, by: "path:test"}}
                  thrown: {match: /thrown, limit: 1/h, success: 2xx, failure: 401}
                  marked: {match: /marked, limit: 1/h, success: {attribute: in}}
                  pit: {match: /pit, limit: 1/h, tarpit: 5s..6s}""");
    }

    @Test
    void holdsAPermitThroughAsyncCycles() throws Exception {
        LinkedBlockingQueue<AsyncContext> waiting = new LinkedBlockingQueue<>();
        serve((request, response) -> {
            AsyncContext async = request.startAsync();
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                async.dispatch();
            } else {
                waiting.add(async);
                began.release();
            }
        });
        var both = Stream.generate(() -> site.start(site.request(capped + "/work")))
                .limit(2)
                .toList();

        assertFull();
        waiting.forEach(AsyncContext::complete);
        assertThat(both).allMatch(answer -> answer.join().statusCode() == 200);
        assertBothPermitsReturn();
    }

    @Test
    void holdsAPermitForATaskThatOutlivesItsTimeOut() throws Exception {
        serve((request, response) -> {
            AsyncContext async = request.startAsync();
            async.setTimeout(Embedded.TIMEOUT_MILLIS);
            async.start(this::work);
        });

        assertThat(site.get(capped + "/work").statusCode()).isEqualTo(500);
        assertThat(site.get(capped + "/work").statusCode()).isEqualTo(500);
        assertFull();
        mayEnd.complete(null);
        assertBothPermitsReturn();
    }

    /** About one time in ten, Tomcat tells no listener that such a request has ended. */
    @RepeatedTest(20)
    void holdsAPermitForAClientThatHasGone() throws Exception {
        Semaphore noticed = new Semaphore(0);
        serve((request, response) -> request.startAsync().start(() -> {
            try {
                while (true) {
                    response.getOutputStream().write(new byte[65_536]);
                }
            } catch (IOException | RuntimeException gone) {
                noticed.release();
            }
            work();
            request.getAsyncContext().complete();
        }));
        for (int i = 0; i < 2; i++) {
            try (Socket socket = site.connect("GET " + capped + "/work HTTP/1.1\r\nHost: a\r\n\r\n")) {
                assertThat(socket.getInputStream().read()).isEqualTo('H');
            }
        }

        assertThat(noticed.tryAcquire(2, 30, TimeUnit.SECONDS)).isTrue();
        assertFull();
        mayEnd.complete(null);
        assertBothPermitsReturn();
    }

    @Test
    void returnsAPermitAfterAnException() throws Exception {
        serve((request, response) -> {
            if (request.getQueryString() != null) {
                request.startAsync().setTimeout(Embedded.TIMEOUT_MILLIS);
            }
            throw new IllegalStateException("broken");
        });

        assertThat(site.get(capped + "/work").statusCode()).isEqualTo(500);
        assertThat(outcome(capped + "/work?async")).isEqualTo(outcome("/bare/work?async"));
        assertBothPermitsReturn();
    }

    @Test
    void countsAnExceptionAsAFailureThoughTheStatusIsStill200() {
        site.serve((request, response) -> {
            throw new IllegalStateException("broken");
        });

        assertThat(site.get("/weir/thrown").statusCode()).isEqualTo(500);
        assertThat(site.get("/weir/thrown").statusCode()).isEqualTo(429);
    }

    @Test
    void seesAnAttributeThatAsyncWorkSet() {
        site.serve((request, response) -> {
            AsyncContext async = request.startAsync();
            async.start(() -> {
                request.setAttribute("in", request.getQueryString() != null);
                async.complete();
            });
        });

        assertThat(Stream.of("?right", "?right", "?right", "", "")
                        .map(query -> site.get("/weir/marked" + query).statusCode()))
                .containsExactly(200, 200, 200, 200, 429);
    }

    @Test
    void holdsMoreTarpittedRequestsThanThereAreThreads() throws Exception {
        Semaphore suspended = new Semaphore(0);
        site.serve((request, response) -> {});
        site.earlier = (request, response, chain) -> {
            chain.doFilter(request, response);
            suspended.release(request.isAsyncStarted() ? 1 : 0);
        };
        site.get("/weir/pit");
        List<Socket> held = new ArrayList<>();
        for (int i = 0; i < 3 * Embedded.THREADS; i++) {
            held.add(site.connect("GET /weir/pit HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"));
        }

        assertThat(suspended.tryAcquire(held.size(), 30, TimeUnit.SECONDS)).isTrue();
        assertThat(site.get("/weir/other").statusCode()).isEqualTo(200);
        for (Socket socket : held) {
            try (socket) {
                assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                        .startsWith("HTTP/1.1 429")
                        .contains("Retry-After", "rate_limited");
            }
        }
    }

    private static String outcome(String path) {
        return site.start(site.request(path))
                .handle((answer, failure) -> answer == null ? "no answer" : "status " + answer.statusCode())
                .join();
    }

    private void work() {
        began.release();
        mayEnd.join();
    }

    private static void serve(Embedded.Application work) {
        site.serve((request, response) -> {
            if (request.getRequestURI().endsWith("/work")) {
                work.serve(request, response);
            }
        });
    }

    private void assertFull() throws InterruptedException {
        assertThat(began.tryAcquire(2, 30, TimeUnit.SECONDS)).isTrue();
        assertThat(site.get(capped + "/quick").statusCode()).isEqualTo(429);
    }

    /** Takes both permits with requests that nest, and so shows that there are two and no third. */
    private void assertBothPermitsReturn() throws InterruptedException {
        site.serve((request, response) -> {
            int depth = Integer.parseInt(request.getQueryString());
            var inner = site.get(capped + "/nest?" + (depth + 1));
            response.getWriter().print(inner.statusCode() == 200 ? inner.body() : depth);
        });
        eventually(
                "two permits are free",
                () -> site.get(capped + "/nest?1").body().equals("2"));
    }
}
