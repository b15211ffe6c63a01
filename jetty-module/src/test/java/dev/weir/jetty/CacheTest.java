package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.gzip.GzipHandler;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The cache among Jetty's handlers. */
class CacheTest extends Embedded {
    private static final String CACHED = "cache: {ttl: 1h, for: everyone}";
    private static final String SOON_STALE = "cache: {ttl: 1s, stale: 1h, for: everyone}";
    private static final String PAGE = "a long page ".repeat(9000);

    private final AtomicInteger runs = new AtomicInteger();

    private void page(Scripted.Call call) throws IOException {
        runs.incrementAndGet();
        call.setHeader().accept("Content-Type", "text/plain");
        call.out().write(PAGE.getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"EE8, true", "EE8, false", "EE10, true", "EE10, false"})
    void aCompressorOnEitherSideWorksOnAHitOnce(Scripted application, boolean inFront) throws Exception {
        ContextHandler context = application.create(this::page);
        install(CACHED, inFront ? context : new GzipHandler(context));
        if (inFront) {
            server.insertHandler(new GzipHandler());
        }
        server.start();
        for (String outcome : new String[] {"fwd=", "hit"}) {
            HttpTester.Response packed = send("GET /", "", "Accept-Encoding: gzip");
            assertThat(packed.get("Cache-Status")).contains(outcome);
            assertThat(packed.getValuesList("Content-Encoding")).containsExactly("gzip");
            assertThat(packed.getValuesList("Date")).hasSize(1);
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.getContentBytes())))
                    .hasContent(PAGE);
            HttpTester.Response plain = send("GET /", "");
            assertThat(plain.get("Content-Encoding")).isNull();
            assertThat(plain.get("Content-Type")).startsWith("text/plain");
            assertThat(plain.getContent()).isEqualTo(PAGE);
        }
        assertThat(runs).hasValueBetween(1, 2);
    }

    @ParameterizedTest
    @EnumSource
    void theApplicationMakesAWholeResponseForAConditionalMiss(Scripted application) throws Exception {
        start(CACHED, application.create(call -> {
            call.setHeader().accept("ETag", "\"1\"");
            call.out()
                    .write(String.valueOf(call.header().apply("If-None-Match")).getBytes(UTF_8));
        }));
        assertThat(send("GET /", "", "If-None-Match: \"1\"").getContent()).isEqualTo("null");
        assertThat(send("GET /", "", "If-None-Match: \"1\"").getStatus()).isEqualTo(304);
    }

    @ParameterizedTest
    @EnumSource
    void aStaleCopyReplacesTheErrorPage(Scripted application) throws Exception {
        start(SOON_STALE, application.create(call -> {
            if (runs.get() > 0) {
                runs.incrementAndGet();
                call.setHeader().accept("Half-Done", "yes");
                throw new IllegalStateException("as the test asked");
            }
            page(call);
        }));
        assertStaleCopyIsServed();
    }

    @ParameterizedTest
    @EnumSource
    void aPageThatAnExceptionCutShortIsNotStored(Scripted application) throws Exception {
        start(CACHED, application.create(call -> {
            try (var out = call.out()) {
                out.write(("half of " + runs.incrementAndGet()).getBytes(UTF_8));
                throw new IllegalStateException("as the test asked");
            }
        }));
        assertThat(send("GET /", "").getContent()).isEqualTo("half of 1");
        assertThat(send("GET /", "").getContent()).isEqualTo("half of 2");
    }

    @Test
    void aStaleCopyAnswersForAHandlerThatFailsItsCallback() throws Exception {
        Handler failing = new Handler.Wrapper(Handlers.saying(() -> PAGE)) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                if (runs.incrementAndGet() == 1) {
                    return super.handle(request, response, callback);
                }
                response.getHeaders().put("Half-Done", "yes");
                callback.failed(new IllegalStateException("as the test asked"));
                return true;
            }
        };
        start(SOON_STALE, new ContextHandler(failing, "/"));
        assertStaleCopyIsServed();
    }

    private void assertStaleCopyIsServed() throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        HttpTester.Response response;
        do {
            assertThat(deadline - System.nanoTime()).isPositive();
            Thread.sleep(100);
            response = send("GET /", "");
            assertThat(response.getContent()).isEqualTo(PAGE);
        } while (runs.get() < 2);
        assertThat(response.getStatus()).isEqualTo(200);
        assertThat(response.get("Cache-Status")).contains("fwd=stale");
        assertThat(response.get("Half-Done")).isNull();
    }

    @Test
    void aHitIsServedOnlyBehindTheAuthenticator() throws Exception {
        start("cache: {ttl: 1h, for: user}", Handlers.secured(Handlers.saying(() -> "run " + runs.incrementAndGet())));
        String ann = "Authorization: Basic YW5uOnNlY3JldA==";
        assertThat(send("GET /", "", ann).getContent()).isEqualTo("run 1");
        assertThat(send("GET /", "", ann).getContent()).isEqualTo("run 1");
        assertThat(send("GET /", "", "Authorization: Basic Ym9iOnNlY3JldA==").getContent())
                .isEqualTo("run 2");
        assertThat(send("GET /", "", "Authorization: Basic YW5uOndyb25n").getStatus())
                .isEqualTo(401);
    }
}
