package dev.weir.cache;

import static dev.weir.cache.Ask.get;
import static dev.weir.cache.Reply.ok;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored, for how long, and what a hit says. */
class AnswersTest extends OneNode {
    private static final String GZIP = "\u001f\u008b\u0008 squeezed";

    @Test
    void aHitTellsItsAgeAndHowLongItLasts() {
        Reply miss = fill("/a", "Content-Type: text/plain");
        assertThat(miss.cacheStatus()).isEqualTo("Weir; fwd=uri-miss");
        assertThat(miss.header("Cache-Control")).isEqualTo("max-age=60");
        pass(59);
        Reply hit = again("/a", "Cookie: ");
        assertThat(hit.body()).isEqualTo("old");
        assertThat(hit.cacheStatus()).isEqualTo("Weir; hit; ttl=1");
        assertThat(hit.header("Age")).isEqualTo("59");
        assertThat(hit.header("Cache-Control")).isEqualTo("max-age=60");
        assertThat(hit.header("Vary")).isEqualTo("Cookie, Authorization");
        assertThat(hit.header("Content-Type")).isEqualTo("text/plain");
        assertThat(hit.header("Content-Length")).isEqualTo("3");
        pass(1);
        assertThat(again("/a").cacheStatus()).isEqualTo("Weir; fwd=stale");
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cache-Control: max-age=10                 | 10
            Cache-Control: public, max-age="10"       | 10
            Cache-Control: max-age=5, s-maxage=20     | 20
            Cache-Control: max-age=999999999999999999 | 60
            Expires: Wed, 10 Mar 2027 12:00:30 GMT    | 30
            Age: 45                                   | 15
            """)
    void theApplicationCanOnlyShortenTheTtl(String line, int seconds) {
        fill("/a", line);
        assertThat(again("/a").cacheStatus()).isEqualTo("Weir; hit; ttl=" + seconds);
    }

    @Test
    void theApplicationsCacheControlStands() {
        assertThat(fill("/a", "Cache-Control: max-age=600").header("Cache-Control"))
                .isEqualTo("max-age=600");
        assertThat(again("/a").header("Cache-Control")).isEqualTo("max-age=600");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Cache-Control: no-cache",
                "Pragma: no-cache",
                "Cache-Control: max-age=0",
                "Cache-Control: max-age=soon",
                "Expires: 0",
                "Age: 60",
                "Content-Type: text/event-stream",
                "Content-Length: 4",
                "Content-Encoding: gzip"
            })
    void isNotStored(String line) {
        fill("/a", line);
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @ParameterizedTest
    @CsvSource({"204,true", "301,true", "404,true", "206,false", "302,false", "304,false", "401,false", "500,false"})
    void onlySomeStatusesAreStored(int status, boolean stored) {
        node.serve(get("/a"), Reply.of(status, ""));
        assertThat(again("/a").status()).isEqualTo(stored ? status : 200);
    }

    @Test
    void aClientCannotForceTheWork() {
        fill("/a");
        pass(5);
        for (String line : List.of(
                "Cache-Control: no-cache", "Cache-Control: max-age=0", "Cache-Control: no-store", "Pragma: no-cache")) {
            assertThat(again("/a", line).isHit()).isTrue();
        }
    }

    @Test
    void aClientsNoStoreAndOnlyIfCachedHoldOnAMiss() {
        assertThat(again("/a", "Cache-Control: only-if-cached").status()).isEqualTo(504);
        assertThat(node.serve(get("/a", "Cache-Control: no-store"), ok("old")).cacheStatus())
                .isEqualTo("Weir; fwd=bypass; detail=no-store");
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @Test
    void otherMethodsGoPast() {
        fill("/a");
        assertThat(again(new Ask("POST", "/a")).cacheStatus()).isEqualTo("Weir; fwd=method");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            If-None-Match: "v,1"                             | 304
            If-None-Match: "x", W/"v,1"                      | 304
            If-None-Match: *                                 | 304
            If-None-Match: "v"                               | 200
            If-Modified-Since: Mon, 01 Mar 2027 00:00:00 GMT | 304
            If-Modified-Since: Sun, 28 Feb 2027 23:59:59 GMT | 200
            If-Modified-Since: yesterday                     | 200
            """)
    void answersConditions(String line, int status) {
        fill("/a", "ETag: \"v,1\"", "Last-Modified: Mon, 01 Mar 2027 00:00:00 GMT", "Content-Type: text/plain");
        Reply reply = again("/a", line);
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.body()).isEqualTo(status == 304 ? "" : "old");
        assertThat(reply.header("Content-Length").isEmpty()).isEqualTo(status == 304);
        assertThat(reply.header("ETag")).isEqualTo("\"v,1\"");
        assertThat(reply.header("Cache-Control")).isEqualTo("max-age=60");
    }

    @Test
    void makesAnETagThatFollowsTheBody() {
        fill("/a");
        String known = "If-None-Match: " + again("/a").header("ETag");
        pass(60);
        fill("/a");
        assertThat(again("/a", known).status()).isEqualTo(304);
        pass(60);
        again("/a");
        assertThat(again("/a", known, "If-Modified-Since: Fri, 01 Jan 2100 00:00:00 GMT")
                        .body())
                .isEqualTo("new");
    }

    @ParameterizedTest
    @CsvSource({"2-4,234,2-4", "7-,789,7-9", "-2,89,8-9", "8-99,89,8-9", "10-,,", "4-2,,", "-,,", "'0-1,3-4',,"})
    void servesOneRangeOrElseTheWhole(String range, String part, String span) {
        node.serve(get("/a"), ok("0123456789", "Accept-Ranges: bytes", "ETag: \"1\""));
        Reply reply = again("/a", "Range: bytes=" + range, "If-Range: \"1\"");
        assertThat(reply.status()).isEqualTo(part == null ? 200 : 206);
        assertThat(reply.body()).isEqualTo(part == null ? "0123456789" : part);
        assertThat(reply.header("Content-Length")).isEqualTo("" + reply.body().length());
        assertThat(reply.header("Content-Range")).isEqualTo(part == null ? "" : "bytes " + span + "/10");
        assertThat(again("/a", "Range: bytes=" + range, "If-Range: \"2\"").status())
                .isEqualTo(200);
    }

    @Test
    void aMissAsksForTheWholeUnlessThatCannotBeStored() {
        Ask ask = get("/a", "Range: bytes=0-1", "If-None-Match: \"1\"");
        Capture capture = ((Lookup.Miss) node.lookup(ask).join()).capture();
        assertThat(capture.begin(List.of())).containsExactlyInAnyOrder("Range", "If-None-Match");
        node.finish(capture, ok("x".repeat(200_000)));
        for (int i = 0; i < 3; i++) {
            pass(20);
            capture = ((Lookup.Miss) node.lookup(ask).join()).capture();
            assertThat(capture.begin(List.of())).isEmpty();
            node.finish(capture, Reply.of(206, "xx", "Content-Range: bytes 0-1/200000"));
        }
    }

    @Test
    void aHeadIsServedFromAGetOrAnotherHeadButNeverServesAGet() {
        node.serve(new Ask("HEAD", "/a"), ok("", "Content-Length: 7"));
        assertThat(again(new Ask("HEAD", "/a")).header("Content-Length")).isEqualTo("7");
        assertThat(again("/a").body()).isEqualTo("new");
        Reply head = again(new Ask("HEAD", "/a"));
        assertThat(head.body()).isEmpty();
        assertThat(head.header("Content-Length")).isEqualTo("3");
        assertThat(node.runs).hasValue(2);
    }

    @Test
    void whatWasCompressedBehindGoesOnlyToThoseWhoAskedAlike() {
        node.serve(get("/a", "Accept-Encoding: gzip"), ok(GZIP, "Content-Encoding: gzip"));
        Reply hit = again("/a", "Accept-Encoding: gzip");
        assertThat(hit.body()).isEqualTo(GZIP);
        assertThat(hit.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(again("/a").body()).isEqualTo("new");
    }

    @Test
    void compressionInFrontLeavesNoTrace() {
        node.finish(node.miss(get("/late")), ok("old"), "Content-Encoding: gzip", "Content-Length: 23");
        node.front = Reply.parse("Content-Encoding: gzip");
        fill("/early");
        node.front = List.of();
        for (String url : List.of("/late", "/early")) {
            Reply hit = again(url);
            assertThat(hit.body()).isEqualTo("old");
            assertThat(hit.header("Content-Encoding")).isEmpty();
            assertThat(hit.header("Content-Length")).isEqualTo("3");
        }
    }

    @Test
    void theLargestResponseIsStoredAndALargerOneIsNot() {
        String largest = "0123456789".repeat(10_240);
        node.serve(get("/a"), ok(largest));
        node.serve(get("/b"), ok(largest + "!"));
        assertThat(again("/a").body()).isEqualTo(largest);
        assertThat(again("/b").body()).isEqualTo("new");
        assertThat(fill("/c", "Content-Length: 102401").cacheStatus()).endsWith("detail=too-large");
    }

    @Test
    void aCaptureLeavesTheBytesForTheClient() {
        Capture capture = node.miss(get("/a"));
        capture.head(200, List.of());
        ByteBuffer bytes = ByteBuffer.allocateDirect(60_000);
        capture.write(bytes);
        capture.write(bytes);
        assertThat(bytes.remaining()).isEqualTo(60_000);
    }

    @Test
    void staysWithinItsBytesUnderVaryingQueries() {
        for (int i = 0; i < 5000; i++) {
            node.serve(get("/a?" + i), i % 2 == 0 ? ok("x".repeat(5000)) : ok("", "Set-Cookie: a=b"));
        }
        assertThat(node.cache.bytes()).isBetween(900_000L, 1L << 20);
        pass(3600);
        assertThat(node.cache.bytes()).isZero();
    }

    @Test
    void fillsInProgressShareOneBudget() {
        List<Capture> slow = IntStream.range(0, 10)
                .mapToObj(i -> node.miss(get("/slow?" + i)))
                .toList();
        slow.forEach(capture -> capture.write(ByteBuffer.allocate(100_000)));
        Reply large = ok("x".repeat(100_000));
        node.serve(get("/a"), large);
        assertThat(node.serve(get("/a"), large).isHit()).isFalse();
        slow.forEach(Capture::fail);
        node.serve(get("/a"), large);
        assertThat(again("/a").isHit()).isTrue();
    }
}
