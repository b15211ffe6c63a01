package dev.weir.servertests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What Maven has built and fetched, and what a user does with it. */
public final class Build {
    private static final Path ROOT = Path.of(System.getProperty("project.root")).normalize();
    private static final Path TARGET = ROOT.resolve("examples/server-tests/target");

    private Build() {}

    /** An unpacked distribution, by its name in the pom: {@code tomcat-10.1} or {@code jetty-12.0}. */
    public static Path home(String name) {
        return TARGET.resolve("distributions").resolve(System.getProperty("home." + name));
    }

    /** A new directory. It stays until the next clean, so that a failure's logs can be read. */
    public static Path directory(String name) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(TARGET.resolve("servers")), name + "-");
    }

    /** Unpacks a file such as {@code filter/target/weir-filter.zip}. Fails rather than overwrite anything. */
    public static void unzip(String archive, Path into) throws IOException {
        try (ZipFile zip = new ZipFile(ROOT.resolve(archive).toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory()) {
                    Path file = into.resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    try (InputStream in = zip.getInputStream(entry)) {
                        Files.copy(in, file);
                    }
                }
            }
        }
    }

    /** Replaces text that must be in the file. */
    public static void edit(Path file, String text, String replacement) throws IOException {
        String before = Files.readString(file);
        assertThat(before).as("%s", file).contains(text);
        Files.writeString(file, before.replace(text, replacement));
    }
}
