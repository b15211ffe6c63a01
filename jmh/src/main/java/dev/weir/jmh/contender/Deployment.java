package dev.weir.jmh.contender;

import dev.weir.Limiter;
import dev.weir.Weir;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A running store, and the nodes that limit through it. Its keys are its own, and go when it stops. */
public abstract class Deployment {
    public static final String CONTROL = "check-then-increment";
    private static final String WEIR = "weir-";

    final Resources resources = new Resources();
    final String namespace = "bench-" + UUID.randomUUID().toString().substring(0, 8);
    private final List<Weir> weirs = new ArrayList<>();
    private String onFailure = "local";
    String timeout = "500ms";

    /** Takes {@code memory}, {@code redis}, {@code redis-1ms} or {@code hazelcast}. */
    public static Deployment start(String store) throws IOException, InterruptedException {
        return switch (store) {
            // Roomy, because a key that is evicted starts afresh, which would read as overshoot.
            case "memory" -> inMemory(512);
            case "redis" -> new RedisDeployment(Duration.ZERO);
            case "redis-1ms" -> new RedisDeployment(Duration.ofMillis(1));
            case "hazelcast" -> new HazelcastDeployment();
            default ->
                throw new IllegalArgumentException("the store is memory, redis, redis-1ms or hazelcast, not " + store);
        };
    }

    /** Takes the {@code max-size} of Weir's store. */
    public static Deployment inMemory(long megabytes) {
        return new MemoryDeployment(megabytes);
    }

    public static boolean isWeir(String limiter) {
        return limiter.startsWith(WEIR);
    }

    public static String algorithm(String weirLimiter) {
        return weirLimiter.substring(WEIR.length());
    }

    /** Says which store Weir is to use, and returns the value of {@code store:}. */
    abstract String connect(int node, Weir.Builder builder);

    abstract Contender peer(int node, String name, Limit limit);

    /** How many commands the store has run, if it tells. */
    public abstract OptionalLong commands();

    /** How many nodes can share a limit here, of those wanted. */
    public int nodes(int wanted) {
        return wanted;
    }

    /** Makes an outage give the unexpected answer, so that a local decision can't pass for the store's. */
    public final void expectOnly(boolean admissions) {
        onFailure = admissions ? "refuse" : "allow";
        timeout = "10s";
    }

    /** Starts Weir on a node, with the file's {@code rules} or {@code limiters}. */
    public final Weir weir(int node, String rules) {
        Weir.Builder builder = Weir.builder().namespace(namespace).log((level, line) -> {
            if (level.compareTo(Level.WARNING) >= 0) {
                System.err.println(line);
            }
        });
        String store = connect(node, builder);
        Weir weir = resources.own(builder.parse("store: " + store + "\non-failure: " + onFailure + "\n" + rules));
        weirs.add(weir);
        return weir;
    }

    /** Takes {@code weir-} and an algorithm, or the name of a peer on this store. */
    public final Contender contender(int node, String name, Limit limit) {
        if (!isWeir(name)) {
            return peer(node, name, limit);
        }
        Limiter limiter = weir(node, "limiters: {bench: {" + limit.settings(algorithm(name)) + "}}")
                .limiter("bench");
        return key -> limiter.tryAcquire(key).allowed();
    }

    /** Sends each call to any of the nodes, as a load balancer would. */
    public final Contender balanced(int wanted, IntFunction<Contender> node) {
        List<Contender> all = IntStream.range(0, nodes(wanted)).mapToObj(node).toList();
        return key -> all.get(ThreadLocalRandom.current().nextInt(all.size())).admits(key);
    }

    /** Stops everything, and fails the benchmark if Weir has forgotten keys, since it then did other work. */
    public final void stop() throws Exception {
        long evictions = weirs.stream().mapToLong(Weir::evictions).sum();
        weirs.clear();
        resources.close();
        if (evictions > 0) {
            throw new IllegalStateException("the store was too small, and evicted " + evictions + " keys");
        }
    }

    static IllegalArgumentException unknown(String name, String known) {
        return new IllegalArgumentException("no limiter is named " + name + " on this store; there are weir-ALGORITHM, "
                + known + " and " + CONTROL);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
