package dev.weir.body;

import static dev.weir.body.Post.multipart;
import static dev.weir.body.Post.part;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.body.Applications.Parser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Mutates logins. Whenever a real parser still finds the account, Weir must find it too, or refuse. */
class DisguisesTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 10_000);
    private static final List<String> PIECES = List.of(
            ("\r\n|\n|\r| |\t|\0|\"|'|\\|;|,|=|:|&|+|%|%20|%0|%u0020|*|#|/**/|//|{|}|[|]|\\u0020|--|--b|\r\n--b\r\n"
                            + "|\u00ff|\u00a0|\u00c0\u00a0|\u00ef\u00bb\u00bf|user|bob|name=|; name=user|; boundary=b"
                            + "|; filename=|; charset=utf-16")
                    .split("\\|"));

    private final Random random = new Random(3);

    @Test
    void ofAForm() {
        hold(Applications.FORM, Post.of(Post.FORM, "a=1&user=bob&b=2"), Post.of("text/plain", "usr=ann&user=b%6Fb"));
    }

    @Test
    void ofJson() {
        hold(
                Applications.JSON,
                Post.of(Post.JSON, "{\"a\":[1],\"user\":\"bob\",\"b\":\"2\"}"),
                Post.of(Post.FORM, "{\"\\u0075ser\":\"b\\u006fb\"}"),
                Post.of("text/plain", "{user:bob}"),
                Post.of(Post.JSON, Post.in("UTF-16LE", "{\"user\":\"bob\"}")));
    }

    @Test
    void ofMultipart() {
        hold(
                Applications.MULTIPART,
                multipart(part("name=\"user\"", "bob")),
                multipart(part("name=a; filename=\"x\"", ""), part("name=user", "bob"))
                        .as("multipart/form-data; boundary=\"b\""));
    }

    private void hold(List<Parser> parsers, Post... logins) {
        int[] counted = new int[parsers.size()];
        int refused = 0;
        List<String> escaped = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            Post post = logins[round % logins.length];
            for (int i = random.nextInt(4); i >= 0; i--) {
                post = random.nextInt(6) == 0
                        ? post.as(mutate(post.type()))
                        : Post.of(post.type(), mutate(post.body()));
            }
            String account;
            try {
                account = post.fields().one("user");
            } catch (Rejection e) {
                refused++;
                continue;
            }
            for (int i = 0; i < parsers.size(); i++) {
                if (findsBob(parsers.get(i), post)) {
                    counted[i]++;
                    if (account == null || !Fields.fold(account).equals("bob")) {
                        escaped.add("parser " + i + ": " + post);
                    }
                }
            }
        }
        assertThat(escaped.stream().limit(20)).isEmpty();
        assertThat(refused).isPositive();
        assertThat(counted).doesNotContain(0);
    }

    private static boolean findsBob(Parser parser, Post post) {
        List<String> values = new ArrayList<>();
        try {
            parser.read(post, (name, value) -> values.add("user".equalsIgnoreCase(name) ? value.trim() : ""));
        } catch (IOException | RuntimeException applicationRefuses) {
            return false;
        }
        return values.stream().anyMatch("bob"::equalsIgnoreCase);
    }

    private String mutate(String text) {
        int at = random.nextInt(text.length() + 1);
        int end = Math.min(text.length(), at + (random.nextInt(3) == 0 ? 1 + random.nextInt(2) : 0));
        String piece = end > at && random.nextBoolean() ? "" : PIECES.get(random.nextInt(PIECES.size()));
        return text.substring(0, at) + piece + text.substring(end);
    }
}
