package dev.weir.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * A real redis-server on a free loopback port. Where there is none the test is skipped, or fails if the system property
 * {@code weir.requireServers} is true. The property {@code weir.redisServer} names another binary, such as Valkey's.
 */
public final class RedisServer implements AutoCloseable {
    private static final String BINARY = System.getProperty("weir.redisServer", "redis-server");
    private static final int START_ATTEMPTS = 5;

    private final Path directory;
    private final boolean sentinel;
    private final Thread reaper = new Thread(this::kill);
    private int port;
    private int secondPort;
    private volatile Process process;

    private RedisServer(boolean sentinel, String... settings) throws IOException {
        this.sentinel = sentinel;
        directory = Files.createTempDirectory("weir-redis");
        Runtime.getRuntime().addShutdownHook(reaper);
        // Another process can take a free port before Redis does.
        for (int attempt = 1; process == null || !process.isAlive(); attempt++) {
            if (attempt > START_ATTEMPTS) {
                throw new IllegalStateException("Redis doesn't start: " + log());
            }
            port = freePort();
            secondPort = freePort();
            String text = "bind 127.0.0.1\nport " + port + "\n" + (sentinel ? "" : "save \"\"\n")
                    + String.join("\n", settings).replace("$PORT2", "" + secondPort) + "\n";
            Files.writeString(directory.resolve("redis.conf"), text);
            launch();
        }
    }

    /** Takes lines of redis.conf, in which {@code $PORT2} stands for {@link #secondPort}. */
    public static RedisServer start(String... settings) {
        return start(false, settings);
    }

    public static RedisServer sentinel(String... settings) {
        return start(true, settings);
    }

    private static RedisServer start(boolean sentinel, String... settings) {
        requireInstalled();
        try {
            return new RedisServer(sentinel, settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void requireInstalled() {
        if (Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .noneMatch(folder -> Files.isExecutable(Path.of(folder).resolve(BINARY)))) {
            String message = BINARY + " is not installed; ./test.sh installs it";
            if (Boolean.getBoolean("weir.requireServers")) {
                throw new IllegalStateException(message);
            }
            System.err.println("Skipping a test: " + message);
            Assumptions.abort(message);
        }
    }

    /** Below the ports that the system hands out, so that none is taken while its server is down. */
    private static int freePort() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // Try another.
            }
        }
    }

    private void launch() throws IOException {
        List<String> command = new ArrayList<>(List.of(BINARY, directory + "/redis.conf"));
        if (sentinel) {
            command.add("--sentinel");
        }
        process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
        for (int i = 0; process.isAlive() && !log().matches("(?s).*(Ready to accept|\\+monitor).*"); i++) {
            if (i == 6000) {
                kill();
            }
            LockSupport.parkNanos(10_000_000);
        }
    }

    private String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    public int port() {
        return port;
    }

    public int secondPort() {
        return secondPort;
    }

    public String url() {
        return "redis://127.0.0.1:" + port;
    }

    /** Sends a command as the default user, and returns the reply with a line for each value. */
    public String command(Object... words) {
        StringBuilder request = new StringBuilder("*" + words.length + "\r\n");
        for (Object word : words) {
            request.append("$" + word.toString().getBytes(UTF_8).length + "\r\n" + word + "\r\n");
        }
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request.toString().getBytes(UTF_8));
            return reply(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String reply(BufferedReader in) throws IOException {
        String line = in.readLine();
        if (line == null || line.startsWith("-")) {
            throw new IOException("Redis says " + line);
        }
        List<String> values = new ArrayList<>();
        if (line.startsWith("*")) {
            for (int i = Integer.parseInt(line.substring(1)); i > 0; i--) {
                values.add(reply(in));
            }
        } else if (line.startsWith("$")) {
            char[] text = new char[Math.max(0, Integer.parseInt(line.substring(1)))];
            for (int i = 0; i < text.length; i++) {
                text[i] = (char) in.read();
            }
            values.add(new String(text));
            if (!line.equals("$-1")) {
                in.readLine();
            }
        } else {
            values.add(line.substring(1));
        }
        return String.join("\n", values);
    }

    public List<String> keys(String pattern) {
        return command("KEYS", pattern).lines().toList();
    }

    /** Freezes the process, which keeps its connections open and answers nothing. */
    public void pause() {
        signal("STOP");
    }

    public void resume() {
        signal("CONT");
    }

    private void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("can't send " + name + " to Redis");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Starts again on the same port, with no data. */
    public void restart() {
        kill();
        try {
            launch();
            if (!process.isAlive()) {
                throw new IllegalStateException("Redis doesn't start again: " + log());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(reaper);
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
