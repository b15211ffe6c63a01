package dev.weir.filter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.body.Form;
import dev.weir.body.Multipart;
import dev.weir.body.Part;
import dev.weir.body.Rejection;
import jakarta.servlet.MultipartConfigElement;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes parameters and parts of a body as its container would. Each method may throw {@link UnreadableBody}. */
record BodyParser(Container container, String contentType) {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*+charset=\"?([^;\"\\s]++)");

    boolean isForm(String method) {
        return is("application/x-www-form-urlencoded")
                && (method.equals("POST")
                        || (method.equals("PUT") && container.isJetty())
                        || container == Container.UNDERTOW);
    }

    boolean isMultipart() {
        return is("multipart/form-data");
    }

    List<Map.Entry<String, String>> form(ByteBuffer bytes, @Nullable String encoding) {
        Charset charset = charset(container == Container.JETTY ? charsetIn(contentType) : encoding, usualCharset());
        List<Map.Entry<String, String>> parameters = new ArrayList<>();
        try {
            for (Form.Pair pair : Form.parse(bytes, ISO_8859_1)) {
                if (!pair.malformed()
                        && (!pair.name().isEmpty() || container.isJetty() || container == Container.UNDERTOW)) {
                    parameters.add(Map.entry(decode(pair.name(), charset), decode(pair.value(), charset)));
                } else if (!container.isLenient()) {
                    throw new UnreadableBody(400, "The form has a malformed field.");
                }
            }
        } catch (Rejection e) {
            throw new UnreadableBody(e.status(), e.getMessage());
        }
        return parameters;
    }

    List<Part> parts(ByteBuffer bytes, @Nullable String encoding, MultipartConfigElement limits) {
        checkSize("request", bytes.remaining(), limits.getMaxRequestSize());
        List<Part> parts;
        try {
            parts = Multipart.parse(bytes, contentType, container.isJetty() ? UTF_8 : charset(encoding, UTF_8));
        } catch (Rejection e) {
            throw new UnreadableBody(e.status(), e.getMessage());
        }
        parts.forEach(part -> checkSize("part", part.content().remaining(), limits.getMaxFileSize()));
        return parts.stream().filter(part -> part.name() != null).toList();
    }

    /** The parts that aren't files. Jetty lets the form, and each part, name a charset. */
    List<Map.Entry<String, String>> fields(List<Part> parts, @Nullable String encoding) {
        Charset usual = charset(encoding, usualCharset());
        for (Part part : parts) {
            if (container.isJetty() && "_charset_".equals(part.name())) {
                usual = charset(UTF_8.decode(part.content()).toString(), usual);
            }
        }
        List<Map.Entry<String, String>> parameters = new ArrayList<>();
        for (Part part : parts) {
            if (part.fileName() == null && part.name() != null) {
                String own = container.isJetty() ? charsetIn(String.join(";", part.headers("Content-Type"))) : null;
                parameters.add(Map.entry(
                        part.name(), charset(own, usual).decode(part.content()).toString()));
            }
        }
        return parameters;
    }

    /** Spring recognises this failure by the words "exceeds" and "size". */
    private void checkSize(String what, long size, long most) {
        if (most >= 0 && size > most) {
            throw new UnreadableBody(
                    container.isJetty() ? 400 : 413,
                    "The " + what + " exceeds its maximum size of " + most + " bytes.");
        }
    }

    private String decode(String raw, Charset charset) {
        ByteBuffer bytes = ISO_8859_1.encode(raw);
        try {
            return (container.isLenient()
                            ? charset.decode(bytes)
                            : charset.newDecoder().decode(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new UnreadableBody(400, "The form is not valid " + charset + ".");
        }
    }

    private boolean is(String type) {
        return contentType.split(";", 2)[0].strip().equalsIgnoreCase(type);
    }

    private Charset usualCharset() {
        return container.isJetty() ? UTF_8 : ISO_8859_1;
    }

    private static @Nullable String charsetIn(String contentType) {
        Matcher found = CHARSET.matcher(contentType);
        return found.find() ? found.group(1) : null;
    }

    private Charset charset(@Nullable String name, Charset otherwise) {
        try {
            return name == null ? otherwise : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            if (container.isJetty()) {
                throw new UnreadableBody(400, "The form's charset is unknown.");
            }
            return otherwise;
        }
    }
}
