package dev.weir.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.eclipse.jetty.ee10.servlet.FilterMapping;
import org.eclipse.jetty.ee10.webapp.WebAppContext;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.helpers.NOPLogger;

/**
 * Measures the shop's home page while its slow report is flooded, with Weir and without. The argument is the WAR.
 *
 * <p>Requests start at random moments, whether or not earlier ones have been answered. Each comes from another loopback
 * address, which needs a system that answers on all of 127.0.0.0/8, as Linux does. Idle and flooded rounds take turns,
 * so that the compiler and the machine's other work weigh on both alike.
 */
public final class Overload {
    private static final int WORKERS = 16;
    private static final int SECONDS = 8;
    private static final int ROUNDS = 3;
    private static final int REPORTS_PER_SECOND = 30;
    private static final int VISITS_PER_SECOND = 200;

    private final ExecutorService clients = Executors.newCachedThreadPool();
    private final AtomicInteger sent = new AtomicInteger();
    private int port;

    private record Reply(int status, long nanos) {}

    private Overload() {}

    public static void main(String[] args) throws Exception {
        Overload benchmark = new Overload();
        System.out.printf("%n%-22s %14s %14s %16s%n", "", "home p50 (ms)", "home p99 (ms)", "reports served");
        try {
            benchmark.run(Path.of(args[0]), true);
            benchmark.run(Path.of(args[0]), false);
        } finally {
            benchmark.clients.shutdownNow();
        }
    }

    private void run(Path war, boolean weir) throws Exception {
        // One more thread for the connector's selector.
        QueuedThreadPool pool = new QueuedThreadPool(WORKERS + 1, WORKERS + 1);
        pool.setReservedThreads(0);
        Server server = new Server(pool);
        ServerConnector connector = new ServerConnector(server, 0, 1);
        connector.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        connector.setAcceptQueueSize(4096);
        server.addConnector(connector);
        WebAppContext shop = Demo.shop(war);
        shop.setLogger(NOPLogger.NOP_LOGGER);
        server.setHandler(shop);
        server.start();
        try {
            port = connector.getLocalPort();
            if (!weir) {
                shop.getServletHandler()
                        .setFilterMappings(Arrays.stream(
                                        shop.getServletHandler().getFilterMappings())
                                .filter(mapping -> !mapping.getFilterName().equals("weir"))
                                .toArray(FilterMapping[]::new));
            }
            warmUp(weir);
            Sample idle = new Sample();
            Sample flooded = new Sample();
            // Without Weir, one flood takes as long to clear as several rounds.
            for (int round = 0; round < (weir ? ROUNDS : 1); round++) {
                measure(idle, 0);
                measure(flooded, REPORTS_PER_SECOND);
            }
            String name = weir ? "With Weir" : "Without Weir";
            idle.print(name + ", idle");
            flooded.print(name + ", flooded");
        } finally {
            server.stop();
        }
    }

    /** Long enough for the compiler to have finished with the home page and, with Weir, with refusals. */
    private void warmUp(boolean weir) throws Exception {
        send(2000, 15, i -> weir && i % 3 == 0 ? "/reports/sales?warm=" + i : "/");
        measure(new Sample(), weir ? REPORTS_PER_SECOND : 0);
    }

    private void measure(Sample sample, int reportsPerSecond) throws Exception {
        Future<List<Reply>> flood =
                clients.submit(() -> send(reportsPerSecond, SECONDS, i -> "/reports/sales?v=" + UUID.randomUUID()));
        sample.visits.addAll(send(VISITS_PER_SECOND, SECONDS, i -> "/"));
        sample.reports.addAll(flood.get());
    }

    private static final class Sample {
        final List<Reply> visits = new ArrayList<>();
        final List<Reply> reports = new ArrayList<>();

        void print(String name) {
            if (visits.stream().anyMatch(reply -> reply.status() != 200)) {
                throw new IllegalStateException("the home page refused a visit");
            }
            double[] millis = visits.stream()
                    .mapToDouble(reply -> reply.nanos() / 1e6)
                    .sorted()
                    .toArray();
            System.out.printf(
                    Locale.ROOT,
                    "%-22s %14.2f %14.2f %9d of %3d%n",
                    name,
                    millis[millis.length / 2],
                    millis[millis.length * 99 / 100],
                    reports.stream().filter(reply -> reply.status() == 200).count(),
                    reports.size());
        }
    }

    private List<Reply> send(int perSecond, int seconds, IntFunction<String> target) throws Exception {
        List<Future<Reply>> pending = new ArrayList<>();
        long[] moments = ThreadLocalRandom.current()
                .longs((long) perSecond * seconds, 0, seconds * 1_000_000_000L)
                .sorted()
                .toArray();
        long start = System.nanoTime();
        for (int i = 0; i < moments.length; i++) {
            LockSupport.parkNanos(start + moments[i] - System.nanoTime());
            String path = target.apply(i);
            pending.add(clients.submit(() -> get(path)));
        }
        List<Reply> replies = new ArrayList<>();
        for (Future<Reply> reply : pending) {
            replies.add(reply.get());
        }
        return replies;
    }

    private Reply get(String path) throws IOException {
        int client = sent.incrementAndGet();
        long start = System.nanoTime();
        try (Socket socket = new Socket()) {
            byte[] address = {127, 1, (byte) (client >> 8), (byte) client};
            socket.bind(new InetSocketAddress(InetAddress.getByAddress(address), 0));
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            socket.setSoTimeout(60_000);
            String request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(US_ASCII));
            String response = new String(socket.getInputStream().readAllBytes(), US_ASCII);
            return new Reply(Integer.parseInt(response.split(" ", 3)[1]), System.nanoTime() - start);
        }
    }
}
