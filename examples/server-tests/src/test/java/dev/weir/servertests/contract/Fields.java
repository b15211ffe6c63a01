package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Client;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that look at what the client submits. */
public interface Fields extends Group {

    private int submit(String path, String type, String body) {
        return client().with("Content-Type", type)
                .send("POST", path + "?read=bytes", BodyPublishers.ofString(body))
                .status();
    }

    @Test
    @Rules("field-places: {match: /body/places, by: field:account, limit: 4/h}")
    default void aFieldHasOneCounterWhereverItIsSent() {
        for (int expected : List.of(200, 429)) {
            assertThat(List.of(
                            client().get("/body/places?account=bob").status(),
                            submit("/body/places", Client.FORM, "a=1&account=bob"),
                            submit("/body/places", Bodies.MULTIPART, Bodies.multipart("bob", "text")),
                            submit("/body/places", "application/json", "{\"account\": \"bob\"}")))
                    .containsOnly(expected);
        }
        assertThat(submit("/body/places", "text/plain", "{\"account\": \"bob\"}"))
                .isEqualTo(429);
        assertThat(submit("/body/places", Client.FORM, "account=ann")).isEqualTo(200);
        assertThat(runs("/body/places").count()).isEqualTo(5);
    }

    @Test
    @Rules("field-spellings: {match: /body/spellings, by: field:account, limit: 2/h}")
    default void spellingsOfAnAccountAreOneKey() {
        assertThat(Stream.of("bob", "BOB", "+bob+", "%62ob", "%EF%BD%82ob", "rob")
                        .map(name -> submit("/body/spellings", Client.FORM, "account=" + name)))
                .containsExactly(200, 200, 429, 429, 429, 200);
    }

    @Test
    @Rules("field-doubled: {match: /body/doubled, by: field:account, limit: 100/h}")
    default void aFieldWithTwoValuesIsRefused() {
        assertThat(List.of(
                        client().post("/body/doubled", "account=ann&account=bob"),
                        client().post("/body/doubled?account=ann", "account=bob")))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(400);
                    assertThat(answer.body()).contains("invalid_field");
                });
        assertThat(submit("/body/doubled", Client.FORM, "account=bob&account=bob"))
                .isEqualTo(200);
        assertThat(runs("/body/doubled").count()).isEqualTo(1);
    }

    @Test
    @Rules("honeypot: {match: POST /body/honeypot, limit: 3/h, honeypot: website}")
    default void aFilledHoneypotIsRefusedAndStaysCharged() {
        Client client = client();
        assertThat(Stream.of("website=", "website=spam", "text=hello", "text=hello")
                        .map(form ->
                                client.post("/body/honeypot?read=bytes", form).status()))
                .containsExactly(200, 400, 200, 429);
        assertThat(runs("/body/honeypot").count()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "size=100, size=101, size",
        "size=1&size=2, size=1&size=-1, size",
        "q=abc, q=abcd, q",
        "sort=name, sort=cost, sort",
        "from=2030-01-01&to=2030-02-01, from=2030-01-01&to=2030-02-02, to"
    })
    @Rules("""
            params:
              match: /body/params
              params:
                size: {max: 100}
                q: {max-length: 3}
                sort: {one-of: [name, price]}
                to: {after: from, max-span: 31days}
            """)
    default void aParameterOutOfBoundsIsNamed(String good, String bad, String name) {
        assertThat(client().get("/body/params?" + good).status()).isEqualTo(200);
        assertThat(client().post("/body/params?read=bytes", good).body()).isEqualTo("bytes: " + good);
        assertThat(List.of(client().get("/body/params?" + bad), client().post("/body/params", bad)))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(400);
                    assertThat(answer.body()).contains("invalid_parameter", "'" + name + "'");
                });
    }
}
