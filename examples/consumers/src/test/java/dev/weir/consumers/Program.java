package dev.weir.consumers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JVM in the folder of a built project, with nothing of this build's class path. */
final class Program implements AutoCloseable {
    static final Path PROJECTS = Path.of("target/projects").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Path log;
    private final Process process;

    Program(String project, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.language=en"));
        command.addAll(List.of(arguments));
        log = PROJECTS.resolve(project).resolve("run.log");
        process = new ProcessBuilder(command)
                .directory(PROJECTS.resolve(project).toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Waits for a line whose group is the port. */
    URI address(String line) throws IOException, InterruptedException {
        Pattern pattern = Pattern.compile(line);
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            Matcher port = pattern.matcher(output());
            if (port.find()) {
                return URI.create("http://127.0.0.1:" + port.group(1));
            }
            if (process.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                throw new AssertionError("the server didn't start:\n" + output());
            }
        }
    }

    void awaitSuccess() throws IOException, InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("it ends by itself")
                .isTrue();
        assertThat(process.exitValue()).as(output()).isZero();
    }

    String output() throws IOException {
        return Files.readString(log, ISO_8859_1);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
