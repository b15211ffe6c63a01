package dev.weir.jetty;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What Weir learns when a request ends. */
class CompletionTest extends Embedded {

    @ParameterizedTest
    @EnumSource
    void onlyTheRightPasswordInThisRequestIsASuccess(Scripted application) throws Exception {
        settings = "trusted-proxies: none";
        start(
                "match: POST /j_security_check, login: {account: 'field:j_username'}, limit: 2/h",
                application.create(call -> {}));
        HttpTester.Response right = null;
        for (int i = 0; i < 4; i++) {
            right = send("POST /j_security_check", "j_username=ann&j_password=secret");
            assertThat(right.get("Location")).isNotNull().doesNotContain("wrong");
        }
        String signedIn = "Cookie: " + right.get("Set-Cookie").split(";", -1)[0];
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            statuses.add(send("POST /j_security_check", "j_username=bob&j_password=guess", signedIn)
                    .getStatus());
        }
        assertThat(statuses).containsExactly(303, 303, 429);
    }

    @ParameterizedTest
    @EnumSource
    void anAttributeMeansSuccessUnlessAnExceptionFollows(Scripted application) throws Exception {
        start("limit: 2/h, success: {attribute: ok}", application.create(call -> {
            call.setAttribute().accept("ok", true);
            if (call.parameter().apply("crash") != null) {
                throw new IllegalStateException("as the test asked");
            }
        }));
        assertThat(statuses("/", null, null, null, null)).containsOnly(200);
        assertThat(statuses("/?crash", null, null, null)).containsExactly(500, 500, 429);
    }

    @ParameterizedTest
    @EnumSource
    void anExceptionAfterTheWholeResponseIsStillAFailure(Scripted application) throws Exception {
        start("limit: 1/h, success: {attribute: ok}", application.create(call -> {
            call.setAttribute().accept("ok", true);
            call.out().close();
            throw new IllegalStateException("as the test asked");
        }));
        assertThat(statuses("/", null, null)).containsExactly(200, 429);
    }

    @Test
    void aPermitOutlastsTheClient() throws Exception {
        BlockingQueue<Callback> working = new LinkedBlockingQueue<>();
        start("concurrency: {max: 1, queue: 0}", new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                if (request.getHttpURI().getPath().equals("/work")) {
                    working.add(callback);
                } else {
                    callback.succeeded();
                }
                return true;
            }
        });
        var client = connector.executeRequest(request("/work", null));
        Callback work = working.poll(2, TimeUnit.MINUTES);
        client.close();
        assertThat(get("/", null).getStatus()).isEqualTo(429);
        work.succeeded();
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (get("/", null).getStatus() != 200) {
            assertThat(deadline - System.nanoTime()).isPositive();
        }
    }
}
