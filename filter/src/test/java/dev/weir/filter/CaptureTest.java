package dev.weir.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However an application makes its response, the cache has exactly what the client got, or nothing. */
class CaptureTest extends OnBothContainers {
    private final String page = "/" + UUID.randomUUID();

    @BeforeParameterizedClassInvocation
    static void startServer(String container) throws Exception {
        start(container, """
                rules:
                  long: {match: /*, cache: {ttl: 1h, for: everyone}}
                  short: {match: /short/*, cache: {ttl: 1s, stale: 1h, for: everyone}}
                  own: {match: /own/*, cache: {ttl: 1h, for: "header:X-Owner"}}""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "Shift_JIS"})
    void storesTextAndTheHeadersThatFollowIt(String charset) {
        site.serve((request, response) -> {
            response.setContentType("text/plain; charset=" + charset);
            response.setLocale(Locale.FRANCE);
            for (char c : "é日😀".toCharArray()) {
                response.getWriter().write(c);
            }
            response.getWriter().printf("%.1f", 1.5);
            response.setHeader("X-Late", "yes");
        });

        assertThat(hit().headers().firstValue("X-Late")).hasValue("yes");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 8191, 8192, 8193, 100_000})
    void storesBytesWithALengthThatComesLast(int size) {
        site.serve((request, response) -> {
            response.getOutputStream().write("x".repeat(size).getBytes(UTF_8));
            response.setContentLength(size);
        });

        assertThat(hit().body()).hasSize(size);
    }

    @Test
    void storesNothingOfWhatAForwardDiscarded() {
        site.serve((request, response) -> {
            response.getWriter().print(request.getDispatcherType());
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.getServletContext().getRequestDispatcher("/view").forward(request, response);
            }
        });

        assertThat(hit().body()).isEqualTo("FORWARD");
    }

    @Test
    void neverServesWhatWasWrittenAfterAForward() {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.getRequestDispatcher("/denied").forward(request, response);
            }
            response.getWriter().print(request.getDispatcherType());
        });

        assertThat(site.get("/weir" + page).body()).isEqualTo("FORWARD");
        assertThat(site.get("/weir" + page).body()).isEqualTo("FORWARD");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void marksAResponsePrivateThoughAnIncludeCommitsIt(boolean wrapped) {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.getRequestDispatcher("/piece").include(request, response);
            } else {
                response.getWriter().print("x".repeat(50_000));
            }
        });
        site.earlier = (request, response, chain) -> chain.doFilter(
                request, wrapped ? new HttpServletResponseWrapper((HttpServletResponse) response) : response);

        HttpResponse<String> miss = site.send(site.request("/weir/own" + page).header("X-Owner", "a"));

        assertThat(miss.headers().firstValue("Cache-Control").orElseThrow()).contains("private");
    }

    @Test
    void marksAResponsePrivateThoughAnAsyncDispatchMakesIt() {
        site.serve((request, response) -> {
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                request.startAsync(request, response).dispatch();
            } else {
                response.getWriter().print("mine");
            }
        });

        HttpResponse<String> miss = site.send(site.request("/weir/own" + page).header("X-Owner", "a"));

        assertThat(miss.headers().firstValue("Cache-Control").orElseThrow()).contains("private");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void storesWhatFollowsAStartAsyncWithNoArguments(boolean dispatched) {
        site.serve((request, response) -> {
            response.getWriter().print(request.getDispatcherType());
            if (request.getDispatcherType() == DispatcherType.REQUEST) {
                AsyncContext async = request.startAsync();
                async.start(dispatched ? async::dispatch : () -> finish(async));
            }
        });

        assertThat(hit().body()).endsWith("ASYNC");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void storesNothingThatAnExceptionCutShort(boolean dispatched) {
        site.serve((request, response) -> {
            if (dispatched && request.getDispatcherType() == DispatcherType.REQUEST) {
                request.startAsync().dispatch();
                return;
            }
            response.getWriter().print("half");
            response.flushBuffer();
            throw new IllegalStateException("broken");
        });

        assertThatThrownBy(() -> site.get("/weir" + page)).hasCauseInstanceOf(IOException.class);
        site.serve((request, response) -> response.getWriter().print("whole"));
        assertThat(site.get("/weir" + page).body()).isEqualTo("whole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exception", "sendError", "status", "time-out"})
    void sendsTheStaleCopyAfter(String failure) throws Exception {
        site.serve((request, response) -> response.getWriter().print("good"));
        site.get("/weir/short" + page);
        AtomicInteger failures = new AtomicInteger();
        site.serve((request, response) -> {
            failures.incrementAndGet();
            response.setHeader("X-Broken", "yes");
            switch (failure) {
                case "exception" -> throw new IllegalStateException("broken");
                case "sendError" -> response.sendError(503);
                case "time-out" -> request.startAsync().setTimeout(Embedded.TIMEOUT_MILLIS);
                default -> {
                    response.setStatus(500);
                    response.getWriter().print("bad".repeat(10_000));
                }
            }
        });

        eventually("the copy is stale", () -> {
            HttpResponse<String> answer = site.get("/weir/short" + page);
            assertThat(answer.statusCode() + answer.body()).isEqualTo("200good");
            assertThat(answer.headers().firstValue("X-Broken")).isEmpty();
            return failures.get() > 0;
        });
        site.serve((request, response) -> response.getWriter().print("next"));
        assertThat(site.get("/bare" + page).body()).isEqualTo("next");
    }

    @Test
    void hidesAConditionFromTheApplicationOnAMiss() {
        site.serve((request, response) -> response.getWriter().print(request.getHeader("if-none-match")));

        assertThat(site.send(site.request("/weir" + page).header("If-None-Match", "\"a\""))
                        .body())
                .isEqualTo("null");
    }

    @Test
    void dropsAPageBeforeTheRedirectOfItsChangeIsSent() {
        site.serve((request, response) -> response.getWriter().print("old"));
        hit();
        site.serve((request, response) -> {
            if (request.getMethod().equals("POST")) {
                response.sendRedirect("/weir" + page);
                response.flushBuffer();
                Thread.sleep(500);
            } else {
                response.getWriter().print("new");
            }
        });

        site.send(site.request("/weir" + page).POST(BodyPublishers.noBody()));

        assertThat(site.get("/weir" + page).body()).isEqualTo("new");
    }

    @Test
    void servesHitsOverHttp2() throws Exception {
        site.serve((request, response) -> response.getWriter().print(UUID.randomUUID()));
        HttpClient client = HttpClient.newHttpClient();
        client.send(site.request("/bare/upgrade").build(), HttpResponse.BodyHandlers.discarding());

        var miss = client.send(site.request("/weir" + page).build(), HttpResponse.BodyHandlers.ofString());
        var hit = client.send(site.request("/weir" + page).build(), HttpResponse.BodyHandlers.ofString());

        assertThat(hit.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(hit.body()).isEqualTo(miss.body());
    }

    private static void finish(AsyncContext async) {
        try {
            async.getResponse().getWriter().print("ASYNC");
            async.complete();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A later answer, having checked that it is a hit and that it and the miss are as they would be without Weir. */
    private HttpResponse<String> hit() {
        HttpResponse<String> bare = site.get("/bare" + page);
        HttpResponse<String> miss = site.get("/weir" + page);
        // The response can reach the client before it is stored, and then this request waits for that.
        assertThat(site.get("/weir" + page).headers().firstValue("Cache-Status").orElseThrow())
                .containsAnyOf("hit", "collapsed");
        HttpResponse<String> hit = site.get("/weir" + page);
        assertThat(miss.headers().firstValue("Cache-Status").orElseThrow()).contains("fwd=");
        assertThat(hit.headers().firstValue("Cache-Status").orElseThrow()).contains("hit");
        assertThat(hit.body()).isEqualTo(bare.body()).isEqualTo(miss.body());
        for (String name : new String[] {"Content-Type", "Content-Language"}) {
            assertThat(hit.headers().allValues(name)).isEqualTo(bare.headers().allValues(name));
        }
        return hit;
    }
}
