package dev.weir.body;

import static dev.weir.body.Post.FORM;
import static dev.weir.body.Post.JSON;
import static dev.weir.body.Post.in;
import static dev.weir.body.Post.multipart;
import static dev.weir.body.Post.part;
import static dev.weir.body.Post.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.gate.Call;
import dev.weir.request.Request;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FieldsTest {
    private static final String OBJECT = "{\"user\":\"jörg\"}";
    private static final String BOB = part("name=\"user\"", "bob");

    static List<Post> oneAccount() {
        return List.of(
                new Post("user=j%C3%B6rg", "", ""),
                new Post("a=1;user=j%C3%B6rg", "", ""),
                new Post("user=j%C3%B6rg", FORM, "user=j%F6rg"),
                Post.of(FORM, "a=1&user=j%C3%B6rg&b"),
                Post.of(FORM, "user=j%F6rg&note=100%"),
                Post.of(FORM, utf8("user=jörg\r\n")),
                Post.of(FORM, utf8("\ufeffuser=jörg")),
                Post.of(FORM, "%75ser=+J%C3%96RG%09%00%C2%A0%E2%80%8B%E3%80%80"),
                Post.of(FORM, "%u0075ser=jo%CC%88rg"),
                Post.of(FORM, "USER=%EF%BD%8A%C3%B6%C2%ADrg"),
                Post.of(FORM, "user[]=j%C3%B6rg"),
                Post.of(FORM, "!user=j%C3%B6rg"),
                Post.of(FORM, "user=j%C3%B6rg===="),
                Post.of(FORM, "user=j%C3%B6rg&user=j%C3%B6rg&pad=%FF"),
                Post.of(FORM, "_charset_=windows-1252&user=j%F6rg"),
                Post.of(FORM + "; charset=ISO-8859-1", "user=j%F6rg"),
                Post.of(FORM + ";CHARSET=\"utf-8\"", "user=j%C3%B6rg"),
                Post.of(FORM + "; charset=nonsense", "user=j%C3%B6rg"),
                Post.of(FORM, utf8(OBJECT)),
                Post.of(JSON, "user=j%C3%B6rg"),
                Post.of("text/plain; charset=UTF-16", in("UTF-16", "user=j%C3%B6rg")),
                Post.of("text/plain", utf8(OBJECT)),
                Post.of("", utf8(OBJECT)),
                Post.of("image/png", utf8(" ".repeat(500) + OBJECT)),
                Post.of(JSON, OBJECT),
                Post.of(JSON, utf8("\ufeff" + OBJECT)),
                Post.of(JSON, in("UTF-16", OBJECT)),
                Post.of(JSON, in("UTF-16LE", OBJECT)),
                Post.of(JSON, in("UTF-32BE", OBJECT)),
                Post.of(JSON, in("UTF-32LE", "\ufeff" + OBJECT)),
                Post.of(JSON + "; charset=IBM037", in("IBM037", OBJECT)),
                Post.of(JSON + "; charset=UTF-16", utf8(OBJECT)),
                Post.of(JSON, utf8("{\"user\":\"jörg\",") + "\"pad\":\"\u00ff\"}"),
                Post.of(JSON, "{\"\\u0075ser\":\"j\\u00f6rg\\n\"}"),
                Post.of(JSON, utf8("[{\"User\":[\"jörg\"],\"friend\":{\"user\":\"ann\"}}]")),
                Post.of(JSON, utf8("{\"user\":\"jörg\",\"next\":\"/a?b=1&user=ann\"}")),
                multipart(part("name=\"user\"", utf8("jörg"))),
                multipart(part("NAME=user", "jörg")),
                multipart(part("name=user", "jörg")).as("text/plain; boundary=b"),
                multipart(part("name=\"us\\er\"", "jörg")),
                multipart(part("filename=\"a;b\"; name=\"user\"", "jörg")),
                multipart(part("name=user\r\nContent-Type: text/plain; charset=ISO-8859-1", "jörg")),
                multipart(part("name=user\r\nContent-Transfer-Encoding: 8bit", "jörg")),
                multipart(part("name=user", "jörg")).as("Multipart/Form-Data;charset=latin1; Boundary=\"b\";"),
                multipart(
                        part("name=user", "jörg"),
                        part("name=\"file\"; filename=\"C:\\a\\\"", "x--b\0\r\n&user=ann&\r\n--"),
                        part("name=\"none\"; filename=\"\"", "")));
    }

    @ParameterizedTest
    @MethodSource("oneAccount")
    void everySpellingIsOneAccount(Post post) {
        assertThat(Fields.fold(post.fields().one("user"))).isEqualTo("jorg");
    }

    static List<Post> ambiguous() {
        return List.of(
                new Post("user=ann", FORM, "user=bob"),
                new Post("user=ann", JSON, "{\"user\":\"bob\"}"),
                new Post("user=", FORM, "user=bob"),
                Post.of(FORM, "user=bob&User=ann"),
                Post.of(FORM, "user=bob&user=Bob"),
                Post.of(FORM, "user=bob%"),
                Post.of(FORM, "user=%u0062ob"),
                Post.of(FORM, "user=bob%+1"),
                Post.of(FORM, "user=bob;1"),
                Post.of(FORM, "user=bob=1"),
                Post.of(FORM, "user=bob\n1"),
                Post.of(FORM, "user=bob%001"),
                Post.of(FORM, "user=bob" + "+".repeat(9000)),
                Post.of(FORM, "a=1&".repeat(5) + "user=bob&".repeat(10_001)),
                Post.of(FORM, "_charset_=koi8-r&user=j%F6rg"),
                Post.of(FORM, "_charset_=koi8-r&_charset_=utf-8&user=bob"),
                Post.of(FORM + "; charset=ISO-8859-1", "user=j%C3%B6rg"),
                Post.of(FORM + "; x=\"charset=koi8-r\"", "user=j%F6rg"),
                Post.of(JSON + "; charset=koi8-r", utf8(OBJECT)),
                Post.of(JSON, "{\"user\":\"ann\",\"user\":\"bob\"}"),
                Post.of(JSON, "{\"user\":\"ann\",\"x\":\"&user=bob&\"}"),
                Post.of(JSON, "{\"user\":\"ann\"}{\"user\":\"bob\"}"),
                Post.of(JSON, "{\"user\":[\"ann\",\"bob\"]}"),
                Post.of(JSON, "{\"user\":{\"$ne\":1}}"),
                Post.of(JSON, "{\"user\":7.01}"),
                Post.of(JSON, "{\"user\":\"bob\"} garbage"),
                Post.of(JSON, "{\"user\":\"bob\""),
                Post.of(JSON, "{\"user\":\"\u00c1\u00a2ob\"}"),
                Post.of(JSON, "{\"a\":" + "[".repeat(300) + "]".repeat(300) + ",\"user\":\"bob\"}"),
                Post.of("text/plain", "{user=bob}"),
                Post.of("text/plain", "user=bob=\"1"),
                Post.of("text/plain", "{\"us\ner\":\"bob\"}"),
                Post.of("text/plain", "/*" + " ".repeat(99) + "*/ # x\n{'\\u+075ser'/**/:'bob'}"),
                Post.of("text/plain", ")]}'\n{\"user\":\"bob\"}"),
                multipart(BOB, part("name=user; filename=a", "ann")),
                multipart(part("name=x; name=user", "bob")),
                multipart(part("name*=utf-8''user", "bob")),
                multipart(part("name=\"=?utf-8?Q?user?=\"", "bob")),
                multipart(part("filename=\"\\\"; name=user; x=\"", "bob")),
                multipart(part("\r\n name=user", "bob")),
                multipart(part("name=x\r\nContent-Disposition: form-data; name=user", "bob")),
                multipart(part("name=user\r\nContent-Type: text/plain; charset=koi8-r", "jörg")),
                multipart(part("name=user\r\nContent-Type: application/json", "\"bob\"")),
                multipart(part("name=user", "jörg"), part("name=_charset_", "koi8-r")),
                multipart(part("name=x", "\n--b\n" + BOB)),
                multipart(part("name=x", "\r\n--b--\r\n"), BOB),
                multipart(part("name=x; pad=" + "x".repeat(9000), ""), BOB),
                multipart(BOB, part("name=x", "&user=ann&")).as(FORM + "; boundary=b"),
                multipart(BOB).as("multipart/form-data"),
                multipart(BOB).as("multipart/form-data; boundary=a; boundary=b"),
                multipart(BOB).as("multipart/form-data; boundary=b; boundary*=utf-8''a"),
                multipart(BOB).as("multipart/form-data; boundary=b,a"),
                Post.of(Post.MULTIPART, "--b\r\n" + BOB),
                Post.of(Post.MULTIPART, "user=bob"),
                Post.of(
                        Post.MULTIPART,
                        "{\"user\":\"ann\"}\r\n" + multipart(BOB).body()));
    }

    @ParameterizedTest
    @MethodSource("ambiguous")
    void refusesWhatApplicationsReadDifferently(Post post) {
        assertRefused(400, post.fields());
    }

    static List<Post> unreadable() {
        return List.of(
                Post.of(FORM + "; charset=UTF-16", "user=bob"),
                Post.of(FORM + "; charset=IBM037", "%A4%A2%85%99=%82%96%82"),
                Post.of(FORM + "; charset=ISO-2022-JP", "%1B(Buser=bob"),
                Post.of("application/xml", "<a><user>bob</user></a>"),
                Post.of("application/vnd.shop+cbor", "\u00a1duserbob"),
                new Post("user=ann", "application/yaml", "\"\\x75ser\": bob"),
                multipart(part("name=user\r\nContent-Transfer-Encoding: base64", "Ym9i")),
                multipart(part("name=user\r\nContent-Type: text/plain; charset=UTF-16", in("UTF-16", "bob"))));
    }

    @ParameterizedTest
    @MethodSource("unreadable")
    void refusesWhatOnlyTheApplicationCouldRead(Post post) {
        assertRefused(415, post.fields());
    }

    @Test
    void refusesACompressedBodyAndASecondContentType() {
        Post post = Post.of(FORM, "user=bob");
        assertRefused(415, post.fields("Content-Encoding", "gzip"));
        assertRefused(415, post.fields("Content-Encoding", "identity", "Content-Encoding", "br"));
        assertRefused(400, post.fields("Content-Type", FORM + "; charset=UTF-16"));
        assertThat(post.fields("Content-Encoding", "identity").one("user")).isEqualTo("bob");
    }

    static List<Post> absent() {
        return List.of(
                Post.of(JSON, ""),
                Post.of("multipart/form-data", ""),
                Post.of(Post.MULTIPART, "--b--\r\n"),
                Post.of(FORM, "user=+%09&username=bob"),
                Post.of(JSON, "{\"user\":null}"),
                Post.of(JSON, "{\"username\": broken"),
                Post.of("application/rtf", "{\\rtf1\\uc1 the user manual}"),
                Post.of("text/x-shellscript", "#!/bin/sh\nuser=bob\n"),
                Post.of("application/octet-stream; charset=binary", "\0\1&user=\u00ff\u00fe&"),
                multipart(part("name=f; filename=a\r\nContent-Transfer-Encoding: base64", "Ym9i")));
    }

    @ParameterizedTest
    @MethodSource("absent")
    void passesOtherBodies(Post post) {
        assertThat(post.fields().one("user")).isNull();
    }

    @Test
    void followsADottedPath() {
        for (Post post : List.of(
                Post.of(JSON, "{\"login\":{\"id\":7},\"id\":8}"),
                Post.of(JSON, "{\"login.id\":\"7\"}"),
                Post.of(FORM, "login.id=7"),
                Post.of(FORM, "login%5Bid%5D=7"),
                multipart(part("name=login; filename=blob", "{\"id\":7}")))) {
            assertThat(post.fields().one("login.id")).as("%s", post).isEqualTo("7");
        }
    }

    @Test
    void givesEveryOccurrenceAsSubmitted() {
        assertThat(new Post("a=+X&a=100%", JSON, "{\"a\":[true,1.50,null]}")
                        .fields()
                        .all("a"))
                .containsExactly(" X", "100%", "true", "1.50", "");
        assertThat(Post.of(FORM + "; charset=windows-1251", "a=%E4%E0").fields().all("a"))
                .containsExactly("да");
        assertThat(Post.of("text/xml", "<b>a few</b>").fields().all("a")).isEmpty();
    }

    @Test
    void includesWhatTheContainerHasConsumed() {
        Call call = new Call("POST /?a=1");
        Request request = (Request) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Request.class},
                (proxy, method, arguments) ->
                        method.getName().equals("consumedParameters") ? List.of("2") : method.invoke(call, arguments));
        assertThat(Fields.ofQuery(request).all("a")).containsExactly("1", "2");
    }

    private static void assertRefused(int status, Fields fields) {
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(() -> fields.one("user"))
                .satisfies(e -> assertThat(e.status()).isEqualTo(status))
                .withMessageNotContainingAny("bob", "user", "koi8");
    }
}
