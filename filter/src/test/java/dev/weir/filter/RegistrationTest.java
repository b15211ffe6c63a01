package dev.weir.filter;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.ReloadsUnderLoad;
import dev.weir.Weir;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;
import org.springframework.web.filter.ForwardedHeaderFilter;

/** The ways to add the filter in code. The application is empty, so an admitted request gets 404. */
class RegistrationTest {
    private static final String RULES = "rules: {r: {limit: 2/h}}\nlimiters: {sms: {limit: 7/day}}";

    private final Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final ServletContextHandler application = new ServletContextHandler("/");

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws Exception {
        server.stop();
    }

    @Test
    void takesAWeirThatTheCallerMade() throws Exception {
        try (Weir weir = Weir.parse(RULES)) {
            start(new FilterHolder(new WeirFilter(weir)));

            assertThat(threeStatuses()).containsExactly(404, 404, 429);
        }
    }

    @Test
    void aRefusalThatComesBeforeItsBodySaysThatTheConnectionEnds() throws Exception {
        try (Weir weir = Weir.parse("rules: {r: {closed: true}}")) {
            start(new FilterHolder(new WeirFilter(weir)));
            try (Socket socket =
                    new Socket(InetAddress.getLoopbackAddress(), server.getURI().getPort())) {
                socket.setSoTimeout(60_000);
                socket.getOutputStream()
                        .write("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n".getBytes(US_ASCII));

                assertThat(new String(socket.getInputStream().readAllBytes(), US_ASCII))
                        .contains(" 503 ", "Connection: close", "Content-Length: ");
            }
        }
    }

    @Test
    void loadsAFileAndSharesItsLimitersWithTheApplication() throws Exception {
        start(configured(Files.writeString(folder.resolve("limits.yaml"), RULES).toString()));

        assertThat(threeStatuses()).containsExactly(404, 404, 429);
        assertThat(running().limiter("sms").peek("a").remaining()).isEqualTo(7);
    }

    @Test
    void aHundredReloadsUnderLoadLoseNothing() throws Exception {
        ReloadsUnderLoad reloads = new ReloadsUnderLoad(folder);
        start(configured(reloads.file().toString()));

        reloads.run(running(), server.getURI().getPort());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void followsAResourceUnlessItIsPacked(boolean packed) throws Exception {
        Path file = Files.writeString(folder.resolve("rules.yaml"), "rules: {r: {limit: 1/h}}");
        Path jar = folder.resolve("rules.jar");
        try (FileSystem inside = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.copy(file, inside.getPath("rules.yaml"));
        }
        List<String> log = contextLog();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {(packed ? jar : folder).toUri().toURL()})) {
            application.setClassLoader(loader);
            start(configured("classpath:rules.yaml"));
            if (!packed) {
                Files.writeString(file, RULES);
                running().reload();
            }

            assertThat(threeStatuses()).containsExactly(404, packed ? 429 : 404, 429);
            assertThat(log).filteredOn(line -> line.contains("takes a restart")).hasSize(packed ? 1 : 0);
        }
    }

    @Test
    void loadsFromTheClasspath() throws Exception {
        start(configured("classpath:one-a-day.yaml"));

        assertThat(threeStatuses()).containsExactly(404, 429, 429);
    }

    @Test
    void doesNotStartWithoutRules() {
        assertThatThrownBy(() -> start(new FilterHolder(new WeirFilter())))
                .hasMessageContaining("WEB-INF/weir.yaml: the application has no such rules file");
    }

    @Test
    void doesNotStartWithRulesForTheContainersLogin() {
        try (Weir weir = Weir.parse("rules: {form: {match: POST /j_security_check, limit: 5/min}}")) {
            assertThatThrownBy(() -> start(new FilterHolder(new WeirFilter(weir))))
                    .hasMessageContainingAll("[form]", "j_security_check", "Tomcat valve");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Jetty, none, 404 404 429 429",
        "Jetty, 127.0.0.1, 404 404 429 404",
        "Spring, none, 404 404 429 429",
        "Spring, 127.0.0.1, 404 404 429 404"
    })
    void doesNotBelieveTheLeftmostForwardedAddress(String believer, String proxies, String expected) throws Exception {
        if (believer.equals("Spring")) {
            application.addFilter(new ForwardedHeaderFilter(), "/*", EnumSet.of(DispatcherType.REQUEST));
        } else {
            server.getConnectors()[0]
                    .getConnectionFactory(HttpConnectionFactory.class)
                    .getHttpConfiguration()
                    .addCustomizer(new ForwardedRequestCustomizer());
        }
        try (Weir weir = Weir.parse("trusted-proxies: " + proxies + "\n" + RULES)) {
            start(new FilterHolder(new WeirFilter(weir)));
            List<String> statuses = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                HttpRequest request = HttpRequest.newBuilder(server.getURI())
                        .header("X-Forwarded-For", "192.0.2." + i + ", 203.0.113." + i / 3)
                        .build();
                statuses.add(""
                        + HttpClient.newHttpClient()
                                .send(request, HttpResponse.BodyHandlers.discarding())
                                .statusCode());
            }

            assertThat(String.join(" ", statuses)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void inFrontOfSpringSecurityOnlyAnEnforcingRuleByUserFailsItsRequests(boolean inFront) throws Exception {
        FilterHolder security = new FilterHolder((Filter) (request, response, chain) -> {
            request.setAttribute("org.springframework.security.web.FilterChainProxy.APPLIED", true);
            chain.doFilter(request, response);
        });
        security.setName("springSecurityFilterChain");
        Path file = Files.writeString(
                folder.resolve("weir.yaml"), "rules: {all: {limit: 9/h}, trial: {by: user, limit: 1/h, mode: shadow}}");
        try (Weir weir = Weir.load(file)) {
            FilterHolder own = new FilterHolder(new WeirFilter(weir));
            application.addFilter(inFront ? own : security, "/*", EnumSet.of(DispatcherType.REQUEST));
            start(inFront ? security : own);
            assertThat(threeStatuses()).containsOnly(404);
            Files.writeString(file, "rules: {members: {by: user, limit: 2/h}}");
            weir.reload();
            assertThat(threeStatuses()).isEqualTo(inFront ? List.of(500, 500, 500) : List.of(404, 404, 429));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void behindShirosLoginOnlyAnEnforcingRuleOnFailuresFailsItsRequests(boolean inFront) throws Exception {
        FilterHolder shiro = new FilterHolder((Filter) (request, response, chain) -> {
            request.setAttribute("shiroLoginFailure", "org.apache.shiro.authc.IncorrectCredentialsException");
            chain.doFilter(request, response);
        });
        String rules = "rules: {all: {limit: 9/h}, %s: {limit: 2/h, success: {location: /home}, mode: %<s}}";
        Path file = Files.writeString(folder.resolve("weir.yaml"), rules.formatted("shadow"));
        try (Weir weir = Weir.load(file)) {
            FilterHolder own = new FilterHolder(new WeirFilter(weir));
            application.addFilter(inFront ? own : shiro, "/*", EnumSet.of(DispatcherType.REQUEST));
            start(inFront ? shiro : own);
            assertThat(threeStatuses()).containsOnly(404);
            Files.writeString(file, rules.formatted("enforce"));
            weir.reload();
            assertThat(threeStatuses()).isEqualTo(inFront ? List.of(404, 404, 429) : List.of(500, 500, 500));
        }
    }

    private List<String> contextLog() {
        List<String> log = new CopyOnWriteArrayList<>();
        application.setLogger((Logger) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Logger.class}, (logger, method, arguments) -> {
                    log.add(Arrays.toString(arguments));
                    return false;
                }));
        return log;
    }

    private Weir running() {
        return (Weir) application.getServletContext().getAttribute("dev.weir.Weir");
    }

    private static FilterHolder configured(String config) {
        FilterHolder holder = new FilterHolder(WeirFilter.class);
        holder.setInitParameter("config", config);
        return holder;
    }

    private void start(FilterHolder filter) throws Exception {
        application.addFilter(filter, "/*", EnumSet.allOf(DispatcherType.class));
        server.setHandler(application);
        server.start();
    }

    private List<Integer> threeStatuses() throws Exception {
        HttpClient client = HttpClient.newHttpClient();
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            HttpRequest request = HttpRequest.newBuilder(server.getURI()).build();
            statuses.add(
                    client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode());
        }
        return statuses;
    }
}
