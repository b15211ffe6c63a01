package dev.weir.body;

import static dev.weir.body.Post.multipart;
import static dev.weir.body.Post.part;
import static dev.weir.body.Post.utf8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Whatever a browser can send comes back as it was, and is never refused. */
class ParsersTest {
    private final Random random = new Random(2);

    @Test
    void formsComeBack() {
        for (int round = 0; round < 2000; round++) {
            Charset charset = round % 2 == 0 ? UTF_8 : ISO_8859_1;
            List<Form.Pair> pairs = new ArrayList<>(List.of(new Form.Pair("user", "é" + text(charset), false)));
            for (int i = random.nextInt(5); i > 0; i--) {
                pairs.add(new Form.Pair(text(charset), text(charset), false));
            }
            Collections.shuffle(pairs, random);
            StringJoiner body = new StringJoiner("&");
            pairs.forEach(pair ->
                    body.add(URLEncoder.encode(pair.name(), charset) + "=" + URLEncoder.encode(pair.value(), charset)));
            Post post = Post.of(Post.FORM, body.toString());
            assertThat(Form.parse(post.bytes(), charset)).isEqualTo(pairs);
            assertThat(pairs).contains(new Form.Pair("user", post.fields().one("user"), false));
        }
    }

    @Test
    void formsKeepBadEscapesAndBareNames() {
        assertThat(Form.parse(Post.of("", "&a&&b=%4=%41&=c&").bytes(), UTF_8))
                .containsExactly(
                        new Form.Pair("a", "", false), new Form.Pair("b", "%4=A", true), new Form.Pair("", "c", false));
    }

    @Test
    void uploadsComeBack() {
        for (int round = 0; round < 500; round++) {
            String user = "é" + text(UTF_8);
            String file = binary();
            String fileName = text(UTF_8).replace("\"", "%22").replaceAll("[\r\n]", "");
            Post post = multipart(
                    part("name=\"user\"", utf8(user)),
                    part(utf8("name=\"f\"; filename=\"" + fileName + "\"\r\nContent-Type: image/png"), file));
            Part upload = Multipart.parse(post.bytes(), post.type(), UTF_8).get(1);
            assertThat(upload.name()).isEqualTo("f");
            assertThat(upload.fileName()).isEqualTo(fileName);
            assertThat(upload.headers("content-type")).containsExactly("image/png");
            assertThat(Text.raw(upload.content())).isEqualTo(file);
            assertThat(post.fields().one("user")).isEqualTo(user);
        }
    }

    @Test
    void binaryBodiesHoldNoField() {
        for (int round = 0; round < 2000; round++) {
            assertThat(Post.of("application/octet-stream", binary()).fields().one("user"))
                    .isNull();
        }
    }

    @Test
    void prefersAnExtendedFileName() {
        Post post = multipart(part("name=f; filename=a; filename*=utf-8''%C3%A9+1.txt", ""));
        assertThat(Multipart.parse(post.bytes(), post.type(), UTF_8).get(0).fileName())
                .isEqualTo("é+1.txt");
    }

    @Test
    void limitsPairsAndParts() {
        assertThat(Form.parse(Post.of("", "a&".repeat(10_000)).bytes(), UTF_8)).hasSize(10_000);
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(() -> Form.parse(Post.of("", "a&".repeat(10_001)).bytes(), UTF_8));
        assertThat(withParts(1000).all("a")).hasSize(1000);
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(() -> withParts(1001).all("a"));
    }

    private static Fields withParts(int count) {
        return multipart(Collections.nCopies(count, part("name=a", "1")).toArray(String[]::new))
                .fields();
    }

    private String text(Charset charset) {
        int[] alphabet = ("az09 +&=;%\"'\\{[\r\néßÖ" + (charset.equals(UTF_8) ? "€я語😀" : ""))
                .codePoints()
                .toArray();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(12), 0, alphabet.length).forEach(i -> text.appendCodePoint(alphabet[i]));
        return text.toString();
    }

    private String binary() {
        byte[] bytes = new byte[random.nextInt(2000)];
        random.nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }
}
