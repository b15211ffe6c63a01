package dev.weir.jetty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Weir;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.UserStore;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.security.Credential;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.junit.jupiter.api.AfterEach;

/** A small Jetty with Weir in front of a test's handlers, and the users ann and bob. */
abstract class Embedded {
    static final int THREADS = 8;

    final Server server = new Server(new QueuedThreadPool(THREADS, THREADS));
    final LocalConnector connector = new LocalConnector(server);
    final HashLoginService realm = new HashLoginService("test");
    String settings = "";
    private Weir weir;

    void start(String rule, Handler handler) throws Exception {
        install(rule, handler);
        server.start();
    }

    WeirHandler install(String rule, Handler handler) {
        UserStore users = new UserStore();
        for (String name : List.of("ann", "bob")) {
            users.addUser(name, Credential.getCredential("secret"), new String[] {"member"});
        }
        realm.setUserStore(users);
        server.addBean(realm);
        server.addConnector(connector);
        server.setHandler(handler);
        weir = Weir.builder().log(new JettyLog()).parse(settings + "\nrules: {test: {" + rule + "}}");
        WeirHandler front = new WeirHandler(weir);
        server.insertHandler(front);
        return front;
    }

    @AfterEach
    void stop() throws Exception {
        server.stop();
        if (weir != null) {
            weir.close();
        }
    }

    /** A request with a body, from a user or from nobody. */
    static String request(String path, String user) {
        String credentials = Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8));
        return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 4\r\n"
                + (user == null ? "" : "Authorization: Basic " + credentials + "\r\n") + "\r\nbody";
    }

    HttpTester.Response get(String path, String user) throws Exception {
        return send(request(path, user));
    }

    HttpTester.Response send(String request) throws Exception {
        return HttpTester.parseResponse(connector.getResponse(BufferUtil.toBuffer(request), 2, TimeUnit.MINUTES));
    }

    /** A request that ends its connection, with these header lines and this form, if there is one. */
    HttpTester.Response send(String line, String form, String... headers) throws Exception {
        StringBuilder request = new StringBuilder(line + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n");
        for (String header : headers) {
            request.append(header).append("\r\n");
        }
        if (!form.isEmpty()) {
            request.append("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n"
                    .formatted(form.length()));
        }
        return send(request + "\r\n" + form);
    }

    List<Integer> statuses(String path, String... users) throws Exception {
        List<Integer> statuses = new ArrayList<>();
        for (String user : users) {
            statuses.add(get(path, user).getStatus());
        }
        return statuses;
    }
}
