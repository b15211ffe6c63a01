package dev.weir.hazelcast;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The name and the loopback ports of a test's cluster, and the settings that lead there and nowhere else. */
public record Ports(String cluster, List<Integer> all) {

    /** Above the tests' Redis ports, and below those that the system hands out while a member is yet to start. */
    private static final int FIRST = 30_000;

    private static final int RANGE = 2768;
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(RANGE));

    public static Ports free(int count) {
        List<Integer> ports = Stream.generate(Ports::find).limit(count).toList();
        return new Ports("test-" + UUID.randomUUID(), ports);
    }

    /** Takes the ports in turn, since one that was given out may not be bound yet. */
    private static int find() {
        for (int attempt = 1; ; attempt++) {
            int port = FIRST + NEXT.getAndIncrement() % RANGE;
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException e) {
                if (attempt == RANGE) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    /** The members as a YAML list. */
    public String members() {
        return all.stream().map(port -> "\"127.0.0.1:" + port + '"').collect(joining(", ", "[", "]"));
    }

    /** The value of {@code store:} for a client. */
    public String client(String timeout) {
        return "{hazelcast: {members: %s, cluster: %s}, timeout: %s}".formatted(members(), cluster, timeout);
    }

    /** The value of {@code store:} for an embedded member. */
    public String embedded(int index, String timeout) {
        return "{hazelcast: %s, timeout: %s}".formatted(embeddedSettings(index), timeout);
    }

    String embeddedSettings(int index) {
        return "{members: %s, cluster: %s, embedded: {port: %d}}".formatted(members(), cluster, all.get(index));
    }

    /** The Hazelcast file of a plain member. */
    public String memberFile(int port) {
        return """
                hazelcast:
                  cluster-name: %s
                  properties:
                    hazelcast.phone.home.enabled: false
                    hazelcast.socket.bind.any: false
                    hazelcast.shutdownhook.enabled: false
                    hazelcast.logging.type: none
                    hazelcast.wait.seconds.before.join: 0
                    hazelcast.heartbeat.interval.seconds: 1
                  metrics: {enabled: false}
                  network:
                    port: {port: %d, auto-increment: false}
                    reuse-address: true
                    interfaces: {enabled: true, interfaces: [127.0.0.1]}
                    join:
                      auto-detection: {enabled: false}
                      multicast: {enabled: false}
                      tcp-ip: {enabled: true, connection-timeout-seconds: 1, member-list: %s}
                """.formatted(cluster, port, members());
    }
}
