package dev.weir.jetty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.ReloadsUnderLoad;
import dev.weir.setting.RulesException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WeirHandlerTest extends Embedded {

    @Test
    void loadsItsRulesAtEachStart(@TempDir Path directory) throws Exception {
        Path file = Files.writeString(directory.resolve("weir.yaml"), "rules: {site: {limit: 1/h}}");
        server.addConnector(connector);
        server.setHandler(Handlers.saying(() -> ""));
        server.insertHandler(new WeirHandler(file));
        server.start();
        assertThat(statuses("/", "ann", "ann")).containsExactly(200, 429);
        server.stop();
        Files.writeString(file, "rules: {site: {limit: 2/h}}");
        server.start();
        assertThat(statuses("/", "ann", "ann", "ann")).containsExactly(200, 200, 429);
    }

    @Test
    void aHundredReloadsUnderLoadLoseNothing(@TempDir Path directory) throws Exception {
        ReloadsUnderLoad reloads = new ReloadsUnderLoad(directory);
        ServerConnector port = new ServerConnector(server, 1, 1);
        port.setHost("127.0.0.1");
        server.addConnector(port);
        server.setHandler(new ServletContextHandler("/"));
        WeirHandler weir = new WeirHandler(reloads.file());
        server.insertHandler(weir);
        server.start();
        reloads.run(weir.getWeir(), port.getLocalPort());
    }

    @ParameterizedTest
    @EnumSource
    void refusesAReloadForAsLongAsItCannotSeeAnApplicationsUsers(Scripted application, @TempDir Path directory)
            throws Exception {
        Path file = Files.writeString(directory.resolve("weir.yaml"), "rules: {site: {limit: 1/h}}");
        ContextHandler context = application.create("ShiroFilter", call -> {});
        WeirHandler weir = new WeirHandler(file);
        server.addBean(realm);
        realm.setUserStore(new UserStore());
        server.setHandler(context);
        server.insertHandler(weir);
        server.start();
        Files.writeString(file, "rules: {members: {by: user, limit: 1/h}}");
        assertThatThrownBy(weir.getWeir()::reload).hasMessageContainingAll("[members] need the user", "ShiroFilter");
        context.stop();
        weir.getWeir().reload();
        assertThatThrownBy(context::start).hasMessageContaining("[members] need the user");
    }

    @Test
    void doesNotStartWithoutItsRules(@TempDir Path directory) {
        server.setHandler(new WeirHandler(directory.resolve("weir.yaml")));
        assertThatThrownBy(server::start).hasMessageContaining("weir.yaml: there is no such rules file");
    }

    @Test
    void refusesARuleThatNeedsAnAttribute() {
        assertThatThrownBy(() -> start("by: 'attribute:tenant', limit: 1/h", Applications.EE10.create()))
                .isInstanceOf(RulesException.class)
                .hasMessageContainingAll("rule 'test' needs a request attribute", "weir.handlersSetAttributes");
    }

    @ParameterizedTest
    @EnumSource
    void readsAttributesThatHandlersSet(Applications application) throws Exception {
        Handler tenants = new Handler.Wrapper(application.create()) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                request.setAttribute("tenant", request.getHttpURI().getPath());
                return super.handle(request, response, callback);
            }
        };
        install("by: 'attribute:tenant', limit: 1/h", tenants).setHandlersSetAttributes(true);
        server.start();
        assertThat(statuses("/a", "ann", "bob")).containsExactly(200, 429);
        assertThat(get("/b", "ann").getStatus()).isEqualTo(200);
    }

    @ParameterizedTest
    @EnumSource
    void refusesAnApplicationWhoseUsersItCannotSee(Scripted application) {
        ContextHandler context = application.create("springSecurityFilterChain", call -> {});
        assertThatThrownBy(() -> start("by: user, limit: 1/h", context))
                .hasMessageContainingAll("[test] need the user", "springSecurityFilterChain");
    }

    @Test
    void acceptsSuchAnApplicationUnderRulesByAddress() throws Exception {
        start("limit: 1/h", Scripted.EE10.create("shiroFilter", call -> {}));
        assertThat(statuses("/", null, null)).containsExactly(200, 429);
    }

    @Test
    void refusesARuleByUserFromInsideAnEe8Context() {
        ContextHandler context = Applications.EE8.create();
        WeirHandler weir = install("by: user, limit: 1/h", null);
        server.setHandler(context);
        context.insertHandler(weir);
        assertThatThrownBy(server::start).hasMessageContaining("rule 'test' needs the user");
    }

    @ParameterizedTest
    @EnumSource
    void aRefusalThatLeavesABodyUnreadSaysThatTheConnectionCloses(Applications application) throws Exception {
        start("by: user, limit: 1/h", application.create());
        get("/", null);
        HttpTester.Response refusal = HttpTester.parseResponse(
                connector.getResponse("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\nsome"));
        assertThat(refusal.getStatus()).isEqualTo(429);
        assertThat(refusal.get("Connection")).isEqualTo("close");
    }
}
