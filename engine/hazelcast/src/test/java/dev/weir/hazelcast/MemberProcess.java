package dev.weir.hazelcast;

import static dev.weir.store.Eventually.eventually;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.server.HazelcastMemberStarter;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A member in its own JVM, with nothing on its class path but Hazelcast and the given jars. */
public final class MemberProcess implements AutoCloseable {
    private final Process process;

    /** Returns once it has joined. */
    public MemberProcess(Path folder, Ports ports, int index, List<Path> jars) throws IOException, URISyntaxException {
        Path home = Files.createTempDirectory(folder, "member");
        Path started = Files.createDirectory(home.resolve("ports")).resolve("started");
        Path file = Files.writeString(
                home.resolve("member.yaml"), ports.memberFile(ports.all().get(index)));
        StringBuilder classPath = new StringBuilder(Path.of(Hazelcast.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString());
        jars.forEach(jar -> classPath.append(File.pathSeparator).append(jar.toAbsolutePath()));
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx192m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dhazelcast.config=" + file,
                        "-Dprint.port=started",
                        "-cp",
                        classPath.toString(),
                        HazelcastMemberStarter.class.getName())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("output").toFile())
                .start();
        try {
            eventually("the member has started", () -> Files.exists(started) || !process.isAlive());
        } finally {
            if (!Files.exists(started)) {
                kill();
            }
        }
        if (!process.isAlive()) {
            throw new IOException("the member has ended: " + Files.readString(home.resolve("output")));
        }
    }

    /** Leaves its connections open and unanswered. */
    void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    private void signal(String name) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("can't send SIG" + name + " to the member");
        }
    }

    /** Gives it no time to hand anything over. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
