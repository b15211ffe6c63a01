package dev.weir.filter;

import dev.weir.body.Part;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parameters and parts in a replayed body. They are parsed once, when the application first asks for either. */
final class BodyContent {
    private final ReplayedRequest request;
    private final ReplayedInput input;
    private final Container container;
    private final BodyParser parser;

    /** Taken at the start, since Tomcat goes by the first servlet, and a forward names another. */
    private final @Nullable MultipartConfigElement firstSettings;

    private boolean parsed;
    private List<Map.Entry<String, String>> parameters = List.of();
    private List<jakarta.servlet.http.Part> parts = List.of();
    private @Nullable UnreadableBody failure;

    BodyContent(ReplayedRequest request, ReplayedInput input) {
        this.request = request;
        this.input = input;
        container = Container.of(request);
        parser = new BodyParser(container, Objects.requireNonNullElse(request.getContentType(), ""));
        firstSettings = parser.isMultipart() ? MultipartSettings.of(request) : null;
    }

    boolean isMultipart() {
        return parser.isMultipart();
    }

    /** Whether the body is multipart, and the servlet takes that. */
    boolean hasParts() {
        return settings() != null;
    }

    /** As in a container, a body whose stream or reader the application has {@code taken} gives no parameters. */
    List<Map.Entry<String, String>> parameters(boolean taken) {
        if (!taken || container == Container.JETTY) {
            parse();
        }
        if (failure != null && !container.isLenient()) {
            throw failure;
        }
        return parameters;
    }

    List<jakarta.servlet.http.Part> parts() {
        parse();
        if (failure != null) {
            throw failure;
        }
        return parts;
    }

    private void parse() {
        if (parsed) {
            return;
        }
        MultipartConfigElement settings = settings();
        parsed = settings != null || parser.isForm(request.getMethod());
        String encoding = request.getCharacterEncoding();
        try {
            if (settings != null) {
                List<Part> found = parser.parts(input.drain(), encoding, settings);
                Path folder = folder(settings);
                parameters = parser.fields(found, encoding);
                parts = found.stream()
                        .<jakarta.servlet.http.Part>map(part -> new ReplayedPart(part, folder, request))
                        .toList();
            } else if (parsed) {
                parameters = parser.form(input.drain(), encoding);
            }
        } catch (UnreadableBody e) {
            failure = e;
        }
    }

    /** On Jetty an application may also set them itself, as an attribute. */
    private @Nullable MultipartConfigElement settings() {
        return firstSettings == null && container.isJetty() && parser.isMultipart()
                ? MultipartSettings.of(request)
                : firstSettings;
    }

    private Path folder(MultipartConfigElement settings) {
        Path temporary = request.getServletContext().getAttribute(ServletContext.TEMPDIR) instanceof File own
                ? own.toPath()
                : Path.of(System.getProperty("java.io.tmpdir"));
        return temporary.resolve(Objects.requireNonNullElse(settings.getLocation(), ""));
    }
}
