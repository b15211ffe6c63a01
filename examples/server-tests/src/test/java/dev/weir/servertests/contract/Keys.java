package dev.weir.servertests.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.servertests.harness.Answer;
import dev.weir.servertests.harness.Client;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What requests are counted by. */
public interface Keys extends Group {

    /** Under a limit of one: the key is spent from any address, another key is not, and no key means the address. */
    private void countsBy(String path, String header, String one, String another) {
        assertThat(client().with(header, one).get(path).status()).isEqualTo(200);
        assertThat(client().with(header, one).get(path).status()).isEqualTo(429);
        assertThat(client().with(header, another).get(path).status()).isEqualTo(200);
        assertThat(client().statuses(2, path)).containsExactly(200, 429);
        assertThat(client().get(path).status()).isEqualTo(200);
    }

    private List<Integer> fromNewAddresses(String... paths) {
        return Stream.of(paths).map(path -> client().get(path).status()).toList();
    }

    @Test
    @Rules("header: {match: /probe/header, by: header:x-api-key, limit: 1/h}")
    default void byHeaderWhoseValueKeepsItsCase() {
        countsBy("/probe/header", "X-Api-Key", "token", "TOKEN");
    }

    @Test
    @Rules("cookie: {match: /probe/cookie, by: cookie:device, limit: 1/h}")
    default void byCookie() {
        countsBy("/probe/cookie", "Cookie", "a=1; device=one", "a=1; device=two");
    }

    @Test
    @Rules("session: {match: /probe/session, by: session, limit: 1/h}")
    default void bySession() {
        Client one = client().withCookieOf(client().get("/probe/any?do=session"));
        Client another = client().withCookieOf(client().get("/probe/any?do=session"));
        countsBy(
                "/probe/session",
                "Cookie",
                one.headers().get("Cookie"),
                another.headers().get("Cookie"));
    }

    @Test
    default void anInventedSessionIsNoKeyAndNoneIsCreated() {
        Client client = client();
        Answer first = client.with("Cookie", "JSESSIONID=one").get("/probe/session");
        assertThat(first.status()).isEqualTo(200);
        assertThat(first.header("Set-Cookie")).isNull();
        assertThat(client.with("Cookie", "JSESSIONID=two").get("/probe/session").status())
                .isEqualTo(429);
    }

    @Test
    @Rules("query: {match: /probe/query, by: query:q, limit: 1/h}")
    default void byQuery() {
        assertThat(fromNewAddresses("/probe/query?q=a+b", "/probe/query?x=1&%71=a%20b&q=c", "/probe/query?q=c"))
                .containsExactly(200, 429, 200);
    }

    @Test
    @Rules("segment: {match: '/probe/segment/{id}/*', by: path:id, limit: 1/h}")
    default void byPathSegment() {
        assertThat(fromNewAddresses("/probe/segment/1/a", "/probe/segment/%31;x/b", "/probe/segment/2/a"))
                .containsExactly(200, 429, 200);
    }

    @Test
    @Rules("global: {match: /probe/global, by: global, limit: 2/h}")
    default void byNothing() {
        assertThat(fromNewAddresses("/probe/global", "/probe/global", "/probe/global"))
                .containsExactly(200, 200, 429);
    }

    @Test
    @Rules("route: {match: ['/probe/orders/{id}', '/probe/invoices/{id}'], by: ip + route, limit: 1/h}")
    default void byAddressAndRouteTogether() {
        Client client = client();
        assertThat(Stream.of("orders/1", "orders/2", "invoices/1")
                        .map(path -> client.get("/probe/" + path).status()))
                .containsExactly(200, 429, 200);
        assertThat(client().get("/probe/orders/1").status()).isEqualTo(200);
    }
}
