package dev.weir.filter;

import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request whose body Weir has read. It gives the application the bytes, text, parameters and parts after all. */
final class ReplayedRequest extends HttpServletRequestWrapper {
    final ReplayedInput input;

    /** Null if there were no bytes, in which case the container has whatever it has parsed for an earlier filter. */
    private final @Nullable BodyContent content;

    private final boolean behindWrapper;
    private final boolean readerTakenEarlier;
    private boolean streamTaken;
    private @Nullable BufferedReader reader;
    private @Nullable String encoding;
    private @Nullable Merge merge;

    /** The parameters, which hold for as long as no dispatch changes the query. */
    private record Merge(Map<String, String[]> inherited, Map<String, String[]> all) {}

    ReplayedRequest(HttpServletRequest request, ByteBuffer body, boolean readerTakenEarlier) {
        super(request);
        this.readerTakenEarlier = readerTakenEarlier;
        behindWrapper = request instanceof ServletRequestWrapper;
        input = new ReplayedInput(request, body);
        content = body.hasRemaining() ? new BodyContent(this, input) : null;
    }

    @Override
    public ServletInputStream getInputStream() {
        if (reader != null) {
            throw new IllegalStateException("getReader() has already been called for this request");
        }
        streamTaken = true;
        return input;
    }

    @Override
    public BufferedReader getReader() throws UnsupportedEncodingException {
        if (streamTaken) {
            throw new IllegalStateException("getInputStream() has already been called for this request");
        }
        if (reader == null) {
            String charset = Objects.requireNonNullElse(getCharacterEncoding(), "ISO-8859-1");
            reader = new BufferedReader(new InputStreamReader(input, charset));
        }
        return reader;
    }

    @Override
    public @Nullable String getCharacterEncoding() {
        return encoding == null ? super.getCharacterEncoding() : encoding;
    }

    /** Jetty ignores this once the body has been read, as it has. */
    @Override
    public void setCharacterEncoding(@Nullable String name) throws UnsupportedEncodingException {
        if (reader != null) {
            return;
        }
        try {
            encoding = name == null ? null : Charset.forName(name).name();
        } catch (IllegalArgumentException unknown) {
            throw new UnsupportedEncodingException(name);
        }
        super.setCharacterEncoding(name);
    }

    @Override
    public void setCharacterEncoding(@Nullable Charset charset) {
        if (reader == null) {
            encoding = charset == null ? null : charset.name();
            super.setCharacterEncoding(charset);
        }
    }

    @Override
    public @Nullable String getParameter(String name) {
        String[] values = getParameterMap().get(name);
        return values == null || values.length == 0 ? null : values[0];
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        String[] values = getParameterMap().get(name);
        return values == null ? null : values.clone();
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return Collections.enumeration(getParameterMap().keySet());
    }

    /** The query's come first. Tomcat adds those of a forward beneath this wrapper, so they are asked for each time. */
    @Override
    public Map<String, String[]> getParameterMap() {
        if (content == null) {
            return super.getParameterMap();
        }
        List<Map.Entry<String, String>> own = content.parameters(streamTaken || reader != null || readerTakenEarlier);
        Map<String, String[]> inherited = inherited(content);
        if (own.isEmpty()) {
            return inherited;
        }
        if (merge == null || !Parameters.same(merge.inherited, inherited)) {
            boolean included = behindWrapper && Parameters.include(inherited, own, getQueryString());
            merge = new Merge(new LinkedHashMap<>(inherited), Parameters.join(inherited, included ? List.of() : own));
        }
        return merge.all;
    }

    @Override
    public Collection<Part> getParts() throws IOException, ServletException {
        if (content == null || !content.hasParts()) {
            return super.getParts();
        }
        try {
            return new ArrayList<>(content.parts());
        } catch (UnreadableBody e) {
            if (Container.of(this) == Container.JETTY) {
                throw new ServletException(e);
            }
            throw e;
        }
    }

    @Override
    public @Nullable Part getPart(String name) throws IOException, ServletException {
        return getParts().stream()
                .filter(part -> name.equals(part.getName()))
                .findFirst()
                .orElse(null);
    }

    /** Jetty would look for parts in the body that is gone, and refuse the request, if it saw the servlet's settings. */
    private Map<String, String[]> inherited(BodyContent body) {
        Object settings = body.isMultipart() ? getAttribute(MultipartSettings.JETTY_ATTRIBUTE) : null;
        if (settings == null) {
            return super.getParameterMap();
        }
        removeAttribute(MultipartSettings.JETTY_ATTRIBUTE);
        try {
            return super.getParameterMap();
        } finally {
            setAttribute(MultipartSettings.JETTY_ATTRIBUTE, settings);
        }
    }
}
