package dev.weir.bundle;

import dev.weir.log.Log;
import dev.weir.setting.RulesException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Sees one nested archive, the JDK and Weir's own classes. It is also the {@link Log} of what it loads, since a
 * library's logger is made with no arguments and has nothing else to go by.
 */
final class StoreLoader extends URLClassLoader implements Log {
    static {
        registerAsParallelCapable();
    }

    private final Path file;
    private final Log log;

    private StoreLoader(String store, Path file, Log log) throws IOException {
        super("weir-" + store, new URL[] {file.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        this.file = file;
        this.log = log;
    }

    static StoreLoader unpack(String store, Log log) {
        String archive = "store-" + store + ".zip";
        try {
            Path file = Files.createTempFile("weir-" + store + "-", ".jar");
            // Written into, not replaced, so that it stays readable by its owner alone.
            try (InputStream in = Objects.requireNonNull(StoreLoader.class.getResourceAsStream(archive), archive);
                    OutputStream out = Files.newOutputStream(file)) {
                in.transferTo(out);
            } catch (IOException e) {
                Files.delete(file);
                throw e;
            }
            return new StoreLoader(store, file, log);
        } catch (IOException e) {
            throw new RulesException("the " + store + " store can't be unpacked into "
                    + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir): " + e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith("dev.weir.") && findResource(name.replace('.', '/') + ".class") == null) {
            return Class.forName(name, false, StoreLoader.class.getClassLoader());
        }
        return super.findClass(name);
    }

    @Override
    public void write(Level level, String line) {
        log.write(level, line);
    }

    @Override
    public void close() {
        try {
            super.close();
            // The JDK keeps a jar open for good once a resource has been read from it by URL.
            JarURLConnection cached = (JarURLConnection)
                    URI.create("jar:" + getURLs()[0] + "!/").toURL().openConnection();
            cached.getJarFile().close();
            Files.delete(file);
        } catch (IOException e) {
            log.write(Level.WARNING, "Can't delete the temporary file " + file + ": " + e);
        }
    }
}
