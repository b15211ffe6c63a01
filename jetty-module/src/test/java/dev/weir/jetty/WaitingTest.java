package dev.weir.jetty;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.http.BadMessageException;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.security.DefaultIdentityService;
import org.eclipse.jetty.security.UserIdentity;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.LocalConnector.LocalEndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Verdicts that come later. A rule by address waits in front of the context, and one by user inside it. */
class WaitingTest extends Embedded {
    private static final String PACED = "algorithm: leaky-bucket, limit: 1/s, burst: 5, by: ";

    @ParameterizedTest
    @CsvSource({"EE8, ip", "EE8, user", "EE10, ip", "EE10, user"})
    void aRequestThatWaitsPastTheIdleTimeoutLooksLikeAnyOther(Applications application, String by) throws Exception {
        start(PACED + by, application.create());
        assertThat(get("/", "ann").getContent())
                .isEqualTo("ann REQUEST filtered=true listened=true async=null application body");
        // Three wait at once, so that a slow machine still delays the last for several time-outs.
        connector.executeRequest(request("/", "ann"));
        connector.executeRequest(request("/", "ann"));
        connector.setIdleTimeout(700);
        HttpTester.Response delayed = get("/", "ann");
        assertThat(delayed.getContent())
                .isEqualTo("ann REQUEST filtered=true listened=true async=null application body");
        assertThat(delayed.get("X-RateLimit-Limit")).isNotNull();
    }

    @ParameterizedTest
    @EnumSource
    void aDelayedRequestCanStillGoAsync(Applications application) throws Exception {
        start(PACED + "user", application.create());
        HttpTester.Response prompt = get("/async", "ann");
        HttpTester.Response delayed = get("/async", "ann");
        assertThat(delayed.getContent()).contains("ASYNC", "async=/async").isEqualTo(prompt.getContent());
        assertThat(delayed.get("Timeout")).isEqualTo("30000");
    }

    @ParameterizedTest
    @CsvSource({"EE8, ip", "EE8, user", "EE10, ip", "EE10, user"})
    void waitingHoldsNoThread(Applications application, String by) throws Exception {
        int waiters = 10 * THREADS;
        CountDownLatch returned = new CountDownLatch(1 + waiters);
        install("match: /slow, algorithm: leaky-bucket, limit: 1/h, burst: 100, by: " + by, application.create());
        server.insertHandler(new Handler.Wrapper() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                boolean handled = super.handle(request, response, callback);
                returned.countDown();
                return handled;
            }
        });
        server.start();
        assertThat(get("/slow", "ann").getStatus()).isEqualTo(200);
        List<LocalEndPoint> clients = Stream.generate(() -> connector.executeRequest(request("/slow", "ann")))
                .limit(waiters)
                .toList();
        assertThat(returned.await(2, TimeUnit.MINUTES)).isTrue();
        assertThat(get("/other", "ann").getStatus()).isEqualTo(200);
        assertThat(clients)
                .allSatisfy(client -> assertThat(client.getOutputString()).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"EE8, ip", "EE8, user", "EE10, ip", "EE10, user"})
    void aTarpitOutlastsTheIdleTimeout(Applications application, String by) throws Exception {
        start("limit: 1/h, tarpit: 2s..2s, by: " + by, application.create());
        get("/", "ann");
        connector.setIdleTimeout(700);
        long start = System.nanoTime();
        assertThat(get("/", "ann").getStatus()).isEqualTo(429);
        assertThat(System.nanoTime() - start).isGreaterThan(TimeUnit.MILLISECONDS.toNanos(1900));
    }

    @Test
    void aDelayedRequestRunsOnAWorkerThatKnowsItsUser() throws Exception {
        ThreadLocal<String> associated = new ThreadLocal<>();
        realm.setIdentityService(new DefaultIdentityService() {
            @Override
            public Association associate(UserIdentity user, RunAsToken token) {
                associated.set(user.getUserPrincipal().getName());
                return associated::remove;
            }
        });
        start(
                PACED + "user",
                Handlers.secured(Handlers.saying(
                        () -> associated.get() + " " + Thread.currentThread().getName())));
        get("/", "ann");
        assertThat(get("/", "ann").getContent()).startsWith("ann qtp");
    }

    @Test
    void aDelayedRequestThatNothingHandlesIsNotFound() throws Exception {
        start(PACED + "ip", new ContextHandlerCollection(new ContextHandler(Handlers.saying(() -> ""), "/app")));
        assertThat(statuses("/missing", "ann", "ann")).containsExactly(404, 404);
    }

    @Test
    void aDelayedRequestWhoseHandlerThrowsIsAnError() throws Exception {
        start(PACED + "ip", Handlers.saying(() -> {
            throw new BadMessageException(409);
        }));
        assertThat(statuses("/", "ann", "ann")).containsExactly(409, 409);
    }
}
