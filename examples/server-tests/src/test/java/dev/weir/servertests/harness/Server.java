package dev.weir.servertests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A server process on loopback, with a base directory of its own. It speaks HTTP/1.1 and cleartext HTTP/2, knows
 * {@link Probe#USERS}, and writes its logs, an unbuffered access log among them, to {@code logs/}.
 */
public abstract class Server implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    /** Small, and quick to start. */
    protected static final List<String> JVM_OPTIONS =
            List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    /** Held open to keep other test JVMs off the next 499 ports, since a server binds its own only seconds later. */
    private static final ServerSocket CLAIM = claimPorts();

    private static final AtomicInteger PORTS = new AtomicInteger();

    private final Path base;
    private final int port = freePort();
    private Process process;

    protected Server(String name) throws IOException {
        base = Build.directory(name);
        Files.createDirectories(base.resolve("logs"));
        Files.createDirectories(base.resolve("webapps"));
    }

    /** The distribution's own launcher, staying in the foreground. */
    protected abstract ProcessBuilder launcher() throws Exception;

    /** What the server logs once it has deployed its applications, or failed to, and accepts requests. */
    protected abstract String startedMessage();

    private static ServerSocket claimPorts() {
        int first = 20_000 + 500 * ThreadLocalRandom.current().nextInt(24);
        try {
            return new ServerSocket(first, 1, InetAddress.getLoopbackAddress());
        } catch (BindException taken) {
            return claimPorts();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Never the same twice, and below the ports that the system gives to outgoing connections. */
    public static int freePort() throws IOException {
        int next = CLAIM.getLocalPort() + PORTS.incrementAndGet();
        try (ServerSocket socket = new ServerSocket(next, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (BindException taken) {
            return freePort();
        }
    }

    public final Path base() {
        return base;
    }

    public final Path webapps() {
        return base.resolve("webapps");
    }

    public final int port() {
        return port;
    }

    public final long pid() {
        return process.pid();
    }

    public final boolean isRunning() {
        return process.isAlive();
    }

    /** Returns when the server has started, or has exited. */
    public final void launch() throws Exception {
        process = launcher()
                .directory(base.toFile())
                .redirectErrorStream(true)
                .redirectOutput(base.resolve("logs/console.log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
        Await.until(base + " has started", () -> !isRunning() || log().contains(startedMessage()));
    }

    public final void start() throws Exception {
        launch();
        if (!isRunning()) {
            throw new AssertionError(base + " did not start:\n" + log());
        }
    }

    /** Everything under {@code logs/}. */
    public final String log() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(base.resolve("logs"))) {
            for (Path file : files.sorted().toList()) {
                text.append(Files.readString(file, ISO_8859_1));
            }
        }
        return text.toString();
    }

    /** Waits for a line in which the regular expression is found. */
    public final void awaitLog(String regex) throws Exception {
        Pattern pattern = Pattern.compile(regex);
        Await.until(base + " logs " + regex, () -> pattern.matcher(log()).find());
    }

    /** Asks the server to shut down, as a service manager would. */
    public final void stop() throws InterruptedException {
        if (process == null) {
            return;
        }
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
        if (!process.waitFor(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            kill();
            throw new AssertionError(base + " did not stop");
        }
    }

    @Override
    public final void close() {
        try {
            stop();
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
        }
    }

    /** Ends the process as a crash would. */
    public final void kill() {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
