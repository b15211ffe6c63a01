package dev.weir.body;

import static dev.weir.body.Post.multipart;
import static dev.weir.body.Post.part;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import com.google.gson.Gson;
import dev.weir.Fuzz;
import dev.weir.param.Params;
import dev.weir.request.Query;
import dev.weir.setting.Yaml;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BodyPropertiesTest {
    private static final List<String> CHARSETS =
            List.copyOf(Charset.availableCharsets().keySet());
    private static final List<Post> POSTS = List.of(
            Post.of(Post.FORM, "a=1&user.name=b%C3%A9+c&_charset_=utf-8"),
            Post.of(Post.JSON, "{\"a\": [1.5, null, {}], \"user\": {\"name\": \"b\\u00e9\"}}"),
            Post.of(Post.JSON, Post.in("UTF-16", "{\"user.name\": 7}")),
            Post.of("application/xml", "<user name='b'/>"),
            multipart(part("name=\"user[name]\"; filename*=utf-8''a%20b", "b"), part("name=_charset_", "utf-8")),
            multipart(part("name=user\r\nContent-Type: application/json", "{\"name\": \"b\"}")));
    private static final List<String> PIECES = List.of(
            "&",
            "=",
            ";",
            "%",
            "%u",
            "%0",
            "\"",
            "'",
            "\\",
            "\\u",
            "{",
            "}",
            "[",
            "]",
            ":",
            ",",
            "/*",
            "#",
            "\r\n",
            "--b",
            "--",
            "name",
            "user",
            "charset=",
            "boundary=",
            "\u00c0",
            "\u00f4",
            "\u00bf",
            "\u00ff",
            "\u001b");
    private static final int MEGABYTE = 1_000_000;

    private final Fuzz fuzz = new Fuzz();

    @Test
    void aDamagedBodyIsReadOrRejected() {
        fuzz.check(10_000, this::damagedPost, BodyPropertiesTest::readEveryWay);
    }

    @Test
    void findsInJsonWhatGsonWrote() {
        List<String> pieces = List.of("a", "é", "😀", "\"", "\\", "\n", "\u2028", "<", "{", ":", " ", "user", "name");
        fuzz.check(3000, () -> List.of("x" + fuzz.text(8, pieces), fuzz.text(8, pieces)), texts -> {
            Map<String, Object> other = Map.of("name", texts.get(1));
            String json = new Gson()
                    .toJson(Map.of(
                            "user", Map.of("name", texts.get(0), "x" + texts.get(1), other), "b", List.of(other)));
            Post post = Post.of(Post.JSON, Post.in(fuzz.oneOf("UTF-8", "UTF-16", "UTF-16LE", "UTF-32"), json));

            assertThat(post.fields().one("user.name")).isEqualTo(texts.get(0));
        });
    }

    @Test
    void knowsEveryCharsetByTheJdksNames() {
        for (Charset charset : Charset.availableCharsets().values()) {
            Stream.concat(Stream.of(charset.name()), charset.aliases().stream())
                    .map(name -> name.toUpperCase(Locale.ROOT))
                    .forEach(name -> assertThat(Text.charset(name)).isEqualTo(Charset.forName(name)));
        }
    }

    /** {@link Query} decodes with the JDK. */
    @Test
    void readsFormsAsTheJdkDecodesThem() {
        List<String> pieces = List.of("&", "&", "=", "=", "a", "b", "+", "%61", "%26", "%3D", "%c3%A9", "%25");
        fuzz.check(10_000, () -> fuzz.text(12, pieces), form -> {
            String first = Form.parse(UTF_8.encode(form), UTF_8).stream()
                    .filter(pair -> pair.name().equals("a"))
                    .map(Form.Pair::value)
                    .findFirst()
                    .orElse(null);
            assertThat(first).isEqualTo(Query.first(form, "a"));
        });
    }

    @Test
    void aNumberThatPassesIsInRangeForTheJdk() {
        Params params = Params.read(Yaml.parse("params", "n: {min: -5, max: 100}", name -> null));
        List<String> pieces = List.of("0", "1", "7", "9", "-", "%2B", ".", "e", "x", "+", "d");
        fuzz.check(10_000, () -> new Post("n=" + fuzz.text(5, pieces), "", ""), post -> {
            String value = post.fields().all("n").get(0).strip();
            if (passes(params, post) && !value.isEmpty()) {
                assertThat(Double.parseDouble(value)).isBetween(-5.0, 100.0);
            }
        });
    }

    @Test
    void aDateThatPassesIsWithinItsSpan() {
        Params params = Params.read(Yaml.parse("params", "to: {after: from, max-span: 1month}", name -> null));
        List<String> pieces = List.of("0", "1", "2", "9", "-", ":", "T", "Z", "+", "%2B", ".");
        fuzz.check(10_000, () -> fuzz.damage(fuzz.oneOf("2030-02-10", "2030-02-10T12:00:00.5-01:30"), pieces), to -> {
            if (passes(params, new Post("from=2030-01-31&to=" + to, "", ""))) {
                assertThat(LocalDate.parse(to.substring(0, 10))).isBetween("2030-01-30", "2030-03-01");
            }
        });
    }

    static Stream<Post> repetitive() {
        Stream<Post> bodies = Stream.of(
                        "[",
                        "{\"user\":",
                        "/*",
                        "#\n",
                        "\\u",
                        "%",
                        "%u0041",
                        "&",
                        ";",
                        "user.name=;",
                        "[0]",
                        " ",
                        "name ",
                        Post.utf8("\u0301\u0316"))
                .map(piece -> piece.repeat(MEGABYTE / piece.length()))
                .flatMap(text -> Stream.of(
                        Post.of(Post.FORM, text),
                        Post.of(Post.FORM, "user.name=" + text),
                        Post.of(Post.JSON, "{" + text)));
        Stream<Post> parts = Stream.of("\r\n", "\r\n--", "-", "\r\n--b\r\n\r\n")
                .map(piece -> multipart(part("name=user.name", piece.repeat(MEGABYTE / piece.length()))));
        return Stream.concat(bodies, parts);
    }

    /** In quadratic time, each would take many minutes. */
    @ParameterizedTest
    @MethodSource("repetitive")
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void aMegabyteOfOneThingEnds(Post post) {
        readEveryWay(post);
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                limit(200, n -> Post.of(Post.JSON, "{\"a\":1,\"b\":" + "[".repeat(n - 1) + "]".repeat(n - 1) + "}")),
                limit(50_000, n -> Post.of(Post.JSON, "{\"a\":1,\"" + "b".repeat(n) + "\":1}")),
                limit(1000, n -> Post.of(Post.JSON, "{\"a\":1,\"b\":" + "1".repeat(n) + "}")),
                limit(8192, n -> Post.of(Post.FORM, "a=" + "b".repeat(n))),
                limit(10_000, n -> Post.of(Post.FORM, "a=1&".repeat(n))),
                limit(4, n -> Post.of(Post.FORM + ";charset=utf-8".repeat(n), "a=1")),
                limit(
                        200,
                        n -> Post.of(
                                "multipart/form-data; boundary=" + "b".repeat(n),
                                multipart(part("name=a", "1")).body().replace("--b", "--" + "b".repeat(n)))),
                limit(8192, n -> multipart("X:" + "x".repeat(n - 44) + "\r\n" + part("name=a", "1"))));
    }

    @ParameterizedTest
    @MethodSource("limits")
    void refusesJustPastEachStatedLimit(int most, IntFunction<Post> post) {
        assertThat(post.apply(most).fields().one("a")).isNotNull();
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(() -> post.apply(most + 1).fields().one("a"));
    }

    private static Arguments limit(int most, IntFunction<Post> post) {
        return Arguments.of(most, post);
    }

    private Post damagedPost() {
        Post post = fuzz.oneOf(POSTS);
        String type = switch (fuzz.below(5)) {
            case 0 -> fuzz.damage(post.type(), PIECES);
            case 1 -> post.type() + "; charset=" + fuzz.oneOf(CHARSETS);
            case 2 -> fuzz.oneOf(POSTS).type();
            default -> post.type();
        };
        return new Post(
                fuzz.below(8) == 0 ? fuzz.damage("user.name=b", PIECES) : "", type, fuzz.damage(post.body(), PIECES));
    }

    private static void readEveryWay(Post post) {
        List<Runnable> ways = List.of(
                () -> {
                    Fields fields = post.fields();
                    String value = fields.one("user.name");
                    if (value != null) {
                        assertThat(fields.all("user.name")).containsOnly(value);
                        assertThat(Fields.fold(value)).isNotEmpty();
                    }
                },
                () -> Form.parse(post.bytes(), UTF_8),
                () -> Multipart.parse(post.bytes(), post.type(), UTF_8));
        for (Runnable way : ways) {
            try {
                way.run();
            } catch (Rejection e) {
                assertThat(e.status()).isIn(400, 415);
            }
        }
    }

    private static boolean passes(Params params, Post post) {
        try {
            params.check(post.fields());
            return true;
        } catch (Rejection e) {
            return false;
        }
    }
}
