package dev.weir.jetty;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.server.handler.ResourceHandler;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule by user holds however the handlers are arranged, and whenever they arrive. */
class HandlerTreeTest extends Embedded {
    private static final String ONE_EACH = "by: user, limit: 1/h";

    private void usersAreCountedApart() throws Exception {
        assertThat(statuses("/app", "ann", "ann", "bob", "bob")).containsExactly(200, 429, 200, 429);
    }

    @ParameterizedTest
    @EnumSource
    void anUnconstrainedPathKnowsItsUsers(Applications application) throws Exception {
        start(ONE_EACH, application.create());
        assertThat(statuses("/", null, "stranger")).containsExactly(200, 429);
        usersAreCountedApart();
    }

    @ParameterizedTest
    @EnumSource
    void anApplicationIsRestarted(Applications application) throws Exception {
        ContextHandler context = application.create();
        start(ONE_EACH, context);
        context.stop();
        context.start();
        usersAreCountedApart();
        assertThat(context.getDescendants(CoreHook.class)).hasSizeLessThan(2);
    }

    @ParameterizedTest
    @EnumSource
    void anApplicationIsAddedWhenItAlreadyRuns(Applications application) throws Exception {
        ContextHandlerCollection contexts = new ContextHandlerCollection();
        start(ONE_EACH, contexts);
        ContextHandler context = application.create();
        context.setServer(server);
        context.start();
        contexts.addHandler(context);
        contexts.manage(context);
        usersAreCountedApart();
    }

    @Test
    void securityStandsInFrontOfTheContext() throws Exception {
        start(ONE_EACH, Handlers.secured(new ContextHandler(Handlers.saying(() -> ""), "/")));
        usersAreCountedApart();
    }

    @Test
    void securityStandsInFrontOfWeir() throws Exception {
        WeirHandler weir = install(ONE_EACH, Handlers.saying(() -> ""));
        server.setHandler(Handlers.secured(weir));
        server.start();
        usersAreCountedApart();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withoutSecurityTheAddressStandsInAndTheHandlerIsSpared(boolean inContext) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        Handler handler = Handlers.saying(() -> "call " + calls.incrementAndGet());
        start(ONE_EACH, inContext ? new ContextHandler(handler, "/") : handler);
        assertThat(statuses("/", "ann", "bob")).containsExactly(200, 429);
        assertThat(calls).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sequence", "wrapper", "context"})
    void filesInFrontOfAnApplicationAreLimitedAndHideNoUser(String layout, @TempDir Path directory) throws Exception {
        String text = "a file\n".repeat(50_000);
        Files.writeString(directory.resolve("file.txt"), text);
        ResourceHandler files = Handlers.files(directory);
        ContextHandler application = Applications.EE10.create();
        if (layout.equals("wrapper")) {
            files.setHandler(application);
        }
        start(
                ONE_EACH,
                switch (layout) {
                    case "sequence" -> new Handler.Sequence(files, application);
                    case "wrapper" -> files;
                    default -> new ContextHandlerCollection(new ContextHandler(files, "/"), application);
                });
        assertThat(get("/file.txt", null).getContent()).isEqualTo(text);
        HttpTester.Response refusal = get("/file.txt", null);
        assertThat(refusal.getStatus()).isEqualTo(429);
        assertThat(refusal.getContent()).startsWith("{\"title\"").endsWith("}\n");
        assertThat(refusal.get("Last-Modified")).isNull();
        usersAreCountedApart();
    }

    @Test
    void aHandlerBesideAnApplicationAnswersWithoutWriting() throws Exception {
        Handler silent = new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                callback.succeeded();
                return true;
            }
        };
        start(ONE_EACH, new Handler.Sequence(silent, Applications.EE10.create()));
        assertThat(statuses("/", "ann", "ann")).containsExactly(200, 429);
    }
}
