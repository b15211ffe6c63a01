package dev.weir.filter;

import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A part of a body that has been read already. It lives in memory, and {@code folder} is where it may be written. */
record ReplayedPart(dev.weir.body.Part part, Path folder, ReplayedRequest request) implements Part {

    @Override
    public InputStream getInputStream() {
        return new ReplayedInput(request, part.content());
    }

    @Override
    public @Nullable String getContentType() {
        return getHeader("Content-Type");
    }

    @Override
    public @Nullable String getName() {
        return part.name();
    }

    @Override
    public @Nullable String getSubmittedFileName() {
        return part.fileName();
    }

    @Override
    public long getSize() {
        return part.content().remaining();
    }

    @Override
    public void write(String fileName) throws IOException {
        try (var out = Files.newOutputStream(folder.resolve(fileName))) {
            getInputStream().transferTo(out);
        }
    }

    @Override
    public void delete() {}

    @Override
    public @Nullable String getHeader(String name) {
        return part.headers(name).stream().findFirst().orElse(null);
    }

    @Override
    public Collection<String> getHeaders(String name) {
        return part.headers(name);
    }

    @Override
    public Collection<String> getHeaderNames() {
        boolean asSent = Container.of(request) == Container.JETTY;
        return part.headers().stream()
                .map(header -> asSent ? header.getKey() : header.getKey().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }
}
