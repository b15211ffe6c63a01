package dev.weir.servertests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Await;
import dev.weir.servertests.harness.Client;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import dev.weir.servertests.harness.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Clients leave at random moments, and each has a permit of its own that must come back. {@code -Daborts=20000} makes a
 * longer run. The servers are not the contract's, since after such aborts Tomcat can fail an innocent request.
 */
class AbortsIT {
    private static final int ABORTS = Integer.getInteger("aborts", 600);
    private static final List<String> STYLES = List.of("original", "wrapped", "dispatch", "timeout", "no");
    private static final String RULES = """
            trusted-proxies: [127.0.0.1]
            rules:
              own: {match: "/work/{client}", concurrency: {max: 1, queue: 0, by: "path:client"}}
            """;

    @ParameterizedTest
    @CsvSource({"valve, 9", "valve, 11", "filter, 11"})
    void everyPermitComesBackOnTomcat(String adapter, String version) throws Exception {
        Tomcat tomcat = new Tomcat(version);
        abortMany(adapter.equals("valve") ? tomcat.withValve("Engine", RULES) : tomcat.withFilter(RULES));
    }

    @ParameterizedTest
    @CsvSource({"module, 12.1, ee11", "filter, 12.1, ee11", "filter, 12.0, ee8"})
    void everyPermitComesBackOnJetty(String adapter, String version, String environment) throws Exception {
        Jetty jetty = new Jetty(version, environment);
        abortMany(adapter.equals("module") ? jetty.withModule(RULES) : jetty.withFilter(RULES));
    }

    private static void abortMany(Server server) throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(6);
        try (server) {
            server.start();
            Client client = Client.of(server);
            assertThat(client.get("/work/warm?async=original").status()).isEqualTo(200);
            List<Callable<String>> aborts = IntStream.range(0, ABORTS)
                    .<Callable<String>>mapToObj(i -> () -> abort(client, i))
                    .toList();
            List<String> paths = new ArrayList<>();
            for (Future<String> path : clients.invokeAll(aborts)) {
                paths.add(path.get());
            }
            Await.untilEmpty("permits missing", () -> {
                paths.removeIf(path -> isServed(client, path));
                return paths;
            });
            assertThat(server.log()).as("the access log").containsPattern("async=.* HTTP/2");
        } finally {
            clients.shutdownNow();
        }
    }

    private static String abort(Client client, int number) throws IOException {
        String style = STYLES.get(number % STYLES.size());
        boolean http2 = number % 4 != 0;
        String path = "/work/" + style + (http2 ? "-h2-" : "-h1-") + number;
        String target = path + "?lines=5000&async=" + style;
        if (http2) {
            // After other clients' resets, Tomcat now and then never greets a connection. No request has gone on it.
            for (int tries = 1; !abortStream(client, target, number % 4 != 1); tries++) {
                assertThat(tries).as("connections with no greeting").isLessThan(10);
            }
        } else {
            Wire wire = new Wire(client, "GET", target);
            try (wire) {
                pause();
            }
        }
        return path;
    }

    /** Written by hand, since a client library can't leave this early. Returns false if the server didn't greet. */
    private static boolean abortStream(Client client, String target, boolean resetFirst) throws IOException {
        // GET, http, and then the path and the authority as literals.
        String head = "\202\206\4" + (char) target.length() + target + "\1\11localhost";
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), client.port())) {
            socket.setTcpNoDelay(true);
            socket.setSoLinger(true, 0);
            socket.setSoTimeout(10_000);
            socket.getOutputStream()
                    .write(("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(4, 0, 0, "")).getBytes(ISO_8859_1));
            // Or a busy server would find every connection reset before it had read a request.
            if (!isGreeted(socket)) {
                return false;
            }
            socket.getOutputStream().write(frame(1, 5, 1, head).getBytes(ISO_8859_1));
            pause();
            if (resetFirst) {
                try {
                    socket.getOutputStream().write(frame(3, 0, 1, "\0\0\0\10").getBytes(ISO_8859_1));
                } catch (IOException closed) {
                    return true;
                }
                pause();
            }
            return true;
        }
    }

    private static boolean isGreeted(Socket socket) {
        try {
            return socket.getInputStream().read() >= 0;
        } catch (IOException silentOrReset) {
            return false;
        }
    }

    private static String frame(int type, int flags, int stream, String payload) {
        ByteBuffer head = ByteBuffer.allocate(9)
                .putInt(payload.length() << 8 | type)
                .put((byte) flags)
                .putInt(stream);
        return new String(head.array(), ISO_8859_1) + payload;
    }

    private static void pause() {
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(8_000_000));
    }

    private static boolean isServed(Client client, String path) {
        try (Wire wire = new Wire(client, "GET", path)) {
            return wire.status() == 200;
        } catch (IOException | UncheckedIOException innocentFailure) {
            return false;
        }
    }
}
