package dev.weir.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.gson.JsonElement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.tomcat.util.http.Parameters;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.RequestContext;
import org.apache.tomcat.util.http.fileupload.UploadContext;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.UrlEncoded;

/** The parsers of real applications. Each gives the names and values that it reads, or throws. */
final class Applications {
    static final List<Parser> FORM =
            List.of(Applications::tomcatForm, Applications::jettyForm, Applications::handWritten);
    static final List<Parser> JSON = List.of(Applications::jackson, Applications::gson);
    static final List<Parser> MULTIPART = List.of(Applications::tomcatParts, Applications::jettyParts);

    private Applications() {}

    interface Parser {
        void read(Post post, BiConsumer<String, String> found) throws IOException;
    }

    private static void tomcatForm(Post post, BiConsumer<String, String> found) {
        Parameters parameters = new Parameters();
        parameters.setCharset(ISO_8859_1);
        parameters.processParameters(post.bytes().array(), 0, post.body().length());
        parameters.getParameterNames().asIterator().forEachRemaining(n -> found.accept(n, parameters.getParameter(n)));
    }

    private static void jettyForm(Post post, BiConsumer<String, String> found) {
        UrlEncoded.decodeTo(Text.decode(post.bytes(), UTF_8), found, UTF_8);
    }

    private static void handWritten(Post post, BiConsumer<String, String> found) {
        for (String pair : post.body().lines().findFirst().orElse("").split("&", -1)) {
            String[] sides = pair.split("=", -1);
            if (sides.length > 1) {
                found.accept(URLDecoder.decode(sides[0], UTF_8), URLDecoder.decode(sides[1], UTF_8));
            }
        }
    }

    private static void jackson(Post post, BiConsumer<String, String> found) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(post.bytes().array())) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                parser.nextToken();
                found.accept(parser.currentName(), parser.getText());
                parser.skipChildren();
            }
        }
    }

    private static void gson(Post post, BiConsumer<String, String> found) {
        JsonElement root = com.google.gson.JsonParser.parseString(Text.decode(post.bytes(), UTF_8));
        root.getAsJsonObject().asMap().forEach((name, value) -> found.accept(name, value.getAsString()));
    }

    private static void tomcatParts(Post post, BiConsumer<String, String> found) throws IOException {
        RequestContext request = new UploadContext() {
            @Override
            public String getCharacterEncoding() {
                return null;
            }

            @Override
            public String getContentType() {
                return post.type();
            }

            @Override
            public long contentLength() {
                return post.body().length();
            }

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(post.bytes().array());
            }
        };
        FileItemIterator items = new FileUpload().getItemIterator(request);
        while (items.hasNext()) {
            FileItemStream item = items.next();
            found.accept(item.getFieldName(), new String(item.openStream().readAllBytes(), UTF_8));
        }
    }

    private static void jettyParts(Post post, BiConsumer<String, String> found) {
        MultiPart.AbstractPartsListener listener = new MultiPart.AbstractPartsListener() {
            private final StringBuilder content = new StringBuilder();

            @Override
            public void onPartContent(Content.Chunk chunk) {
                content.append(Text.raw(chunk.getByteBuffer()));
            }

            @Override
            public void onPart(String name, String fileName, HttpFields headers) {
                found.accept(
                        name, Text.decode(ByteBuffer.wrap(content.toString().getBytes(ISO_8859_1)), UTF_8));
                content.setLength(0);
            }
        };
        new MultiPart.Parser(MultiPart.extractBoundary(post.type()), listener)
                .parse(Content.Chunk.from(post.bytes(), true));
    }
}
