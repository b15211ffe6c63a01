package dev.weir.filter;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the rules file that a filter's {@code config} names, and starts Weir from it. */
final class RulesLocation {
    private static final String CLASSPATH = "classpath:";

    private RulesLocation() {}

    static Weir load(FilterConfig config) throws ServletException {
        ServletContext context = config.getServletContext();
        String location = Objects.requireNonNullElse(config.getInitParameter("config"), "WEB-INF/weir.yaml")
                .strip();
        Weir.Builder builder =
                Weir.builder().namespace(context.getContextPath()).log((level, line) -> write(context, level, line));
        try {
            Optional<Path> file = fileOf(location, context);
            if (file.isPresent()) {
                Weir weir = builder.load(file.get());
                context.log("Weir applies the rules in " + file.get());
                return weir;
            }
            Weir weir = loadPacked(builder, location, context);
            context.log("Weir applies the rules in " + location + ". They are not in a file of their own, so a change"
                    + " takes a restart");
            return weir;
        } catch (IOException | URISyntaxException e) {
            throw new ServletException("Weir can't read " + location, e);
        }
    }

    /** The context's log has no levels, so it couldn't hide details by itself. */
    private static void write(ServletContext context, Level level, String line) {
        if (level.getSeverity() >= Level.INFO.getSeverity()) {
            context.log(level == Level.INFO ? line : level + ": " + line);
        }
    }

    /** Only a real file can be followed. */
    private static Optional<Path> fileOf(String location, ServletContext context)
            throws IOException, URISyntaxException {
        if (location.startsWith(CLASSPATH)) {
            URL url = Thread.currentThread().getContextClassLoader().getResource(resourceOf(location));
            return url != null && url.getProtocol().equals("file")
                    ? Optional.of(Path.of(url.toURI()))
                    : Optional.empty();
        }
        if (!location.matches("/?WEB-INF/.*")) {
            return Optional.of(Path.of(location));
        }
        String resource = resourceOf(location);
        Optional<Path> found = existing(context.getRealPath("/" + resource), "");
        Optional<Path> plain = existing(context.getRealPath("/"), resource);
        // A container resolves links, and would leave Weir following the old target of one that is swapped.
        boolean same = plain.isPresent() && (found.isEmpty() || Files.isSameFile(plain.get(), found.get()));
        return same ? plain : found;
    }

    private static Optional<Path> existing(@Nullable String start, String rest) {
        return Optional.ofNullable(start).map(first -> Path.of(first, rest)).filter(Files::isRegularFile);
    }

    private static Weir loadPacked(Weir.Builder builder, String location, ServletContext context) throws IOException {
        try (InputStream in = location.startsWith(CLASSPATH)
                ? Thread.currentThread().getContextClassLoader().getResourceAsStream(resourceOf(location))
                : context.getResourceAsStream("/" + resourceOf(location))) {
            if (in == null) {
                throw new RulesException(location + ": the application has no such rules file; add it, or set the"
                        + " filter's 'config' to a file or to classpath:NAME");
            }
            return builder.load(location, in);
        }
    }

    private static String resourceOf(String location) {
        return location.replaceFirst("^(classpath:)?/?", "");
    }
}
