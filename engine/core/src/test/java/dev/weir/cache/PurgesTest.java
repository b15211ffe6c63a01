package dev.weir.cache;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PurgesTest extends OneNode {

    @ParameterizedTest
    @CsvSource({
        "/a%20b?x=%2F,                         true",
        "/a b?x=/,                             true",
        "HTTPS://Shop.Test:8443/a%20b?x=%2f#z, true",
        "http://other.test/a%20b?x=%2F,        false",
        "/a+b?x=%2F,                           false",
        "/a%20b,                               false"
    })
    void byUrl(String url, boolean dropped) {
        fill("/a%20b?x=%2F");
        node.cache.purgeUrl(url);
        assertThat(again("/a%20b?x=%2F").isHit()).isEqualTo(!dropped);
        assertThat(again("/a%20b?x=%2F").isHit()).isTrue();
    }

    @Test
    void aUrlCoversItsOwnersVariantsAndWelcomeFile() {
        node.policy = Origin.policy(Origin.PER_USER);
        List<Ask> asks = List.of(
                get("/", "Accept-Language: a").by("ann"),
                get("/", "Accept-Language: b").by("ann"),
                new Ask("HEAD", "/").by("bob"),
                get("/;x=1").by("bob"));
        asks.forEach(ask -> ask.with("path", "/index.html"));
        asks.forEach(ask -> node.serve(ask, ok("old", "Vary: Accept-Language")));
        assertThat(asks).allMatch(ask -> again(ask).isHit());
        node.cache.purgeUrl("http://shop.test");
        assertThat(asks)
                .noneMatch(
                        ask -> node.serve(ask, ok("", "Vary: Accept-Language")).isHit());
    }

    @Test
    void byTagFromTheApiOrAResponse() {
        fill("/a", "Cache-Tag: red, green");
        fill("/b", "Cache-Tag: blue", "Cache-Tag: green pink");
        fill("/c", "Cache-Tag: Pink");
        node.cache.purgeTag("red");
        node.cache.watch(new Ask("POST", "/admin"), false).ended(200, List.of("grey,pink"));
        assertThat(List.of("/a", "/b", "/c")).map(url -> again(url).body()).containsExactly("new", "new", "old");
    }

    @ParameterizedTest
    @CsvSource({
        "POST,/a,200,true",
        "PUT,/a,303,true",
        "DELETE,/a,204,true",
        "FROB,/a,200,true",
        "POST,/a,403,false",
        "POST,/a,500,false",
        "POST,/a?x,200,false",
        "POST,http://other.test/a,200,false",
        "OPTIONS,/a,200,false"
    })
    void byASuccessfulUnsafeRequest(String method, String url, int status, boolean dropped) {
        fill("/a");
        node.cache.watch(new Ask(method, url), true).ended(status, List.of());
        assertThat(again("/a").isHit()).isEqualTo(!dropped);
    }

    @Test
    void whatIsPurgedIsNoStaleCopyEither() {
        fill("/a");
        pass(60);
        Capture refresh = node.miss(get("/a"));
        node.cache.purgeAll();
        assertThat(refresh.fail()).isNull();
    }

    @Test
    void aPurgeDuringAFillVoidsIt() {
        for (Runnable purge : List.<Runnable>of(
                () -> node.cache.purgeUrl("/a"), () -> node.cache.purgeTag("t"), node.cache::purgeAll)) {
            Capture before = node.miss(get("/a"));
            purge.run();
            CompletableFuture<Lookup> after = node.lookup(get("/a"));
            node.finish(before, ok("old", "Cache-Tag: t"));
            assertThat(after.join()).isInstanceOf(Lookup.Miss.class);
            node.start(after.join()).abandon();
        }
    }

    @Test
    void aFloodOfPurgesNeitherRevivesOneResponseNorDropsAnotherInUse() {
        fill("/purged");
        fill("/busy");
        node.cache.purgeUrl("/purged");
        for (int i = 0; i < 25_000; i++) {
            node.cache.purgeTag("t" + i);
            if (i % 5000 == 0) {
                again("/busy");
            }
        }
        assertThat(again("/purged").body()).isEqualTo("new");
        assertThat(again("/busy").body()).isEqualTo("old");
    }

    @Test
    void saysWhatCannotBePurged() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.cache.purgeUrl("shop.test/a"))
                .withMessageContaining("expected a URL");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.cache.purgeTag("a b"))
                .withMessageContaining("one word");
    }
}
