package dev.weir.store.shared;

import static dev.weir.store.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.setting.Yaml;
import dev.weir.store.StoreContext;
import dev.weir.time.SystemClock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every backend's boards promise. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class BoardContract {
    protected static final long YEAR = Duration.ofDays(365).toMillis();
    private static final Board BARE = new Board(0, List.of());

    protected Backend backend;

    protected abstract Backend open(String namespace);

    /** Takes the value under the provider's name. */
    public static Backend connect(
            BackendProvider provider, String settings, Optional<Object> client, String namespace) {
        StoreContext store = new StoreContext(List.of(), namespace, null, new SystemClock(), (level, line) -> {});
        Backend backend = provider.open(new BackendContext(
                Optional.of(Yaml.parse("store", settings, name -> null)), client, Duration.ofSeconds(30), store));
        backend.connect();
        return backend;
    }

    @BeforeAll
    void connect() {
        backend = open("boards");
    }

    @AfterAll
    void disconnect() {
        backend.close();
    }

    protected Board post(String board, long version, Notice... posts) {
        return backend.board(board, List.of(posts), version, 0).join();
    }

    protected Board read(String board, long known) {
        return backend.board(board, List.of(), 99, known).join();
    }

    @Test
    void aPostReplacesItsNamesakeAndSetsTheVersion() {
        assertThat(read("replace", 5)).isEqualTo(BARE);
        post("replace", Long.MAX_VALUE, new Notice("a", "old", YEAR), new Notice("b", "kept", YEAR));
        Board board = post("replace", Long.MIN_VALUE, new Notice("a", "first", YEAR), new Notice("a", "new", 600_000));
        assertThat(board.version()).isEqualTo(Long.MIN_VALUE);
        assertThat(board.notices())
                .extracting(Notice::name, Notice::text, notice -> (notice.millis() + 60_000) / 120_000)
                .containsExactlyInAnyOrder(tuple("a", "new", 5L), tuple("b", "kept", YEAR / 120_000));
        assertThat(read("replace", Long.MIN_VALUE + 1).notices()).hasSize(2);
    }

    @Test
    void aKnownVersionComesWithoutNotices() {
        Board known = new Board(7, List.of());
        assertThat(backend.board("known", List.of(new Notice("a", "text", YEAR)), 7, 7)
                        .join())
                .isEqualTo(known);
        assertThat(read("known", 7)).isEqualTo(known);
        assertThat(read("known", 6).notices()).hasSize(1);
    }

    @Test
    void takingDownTheLastNoticeLeavesItBare() {
        post("down", 1, new Notice("a", "", YEAR), new Notice("b", "", YEAR));
        assertThat(post("down", 2, new Notice("a", "", 0)).notices())
                .extracting(Notice::name)
                .containsExactly("b");
        assertThat(post("down", 3, new Notice("b", "", 0), new Notice("never there", "", 0)))
                .isEqualTo(BARE);
        assertThat(read("down", 2)).isEqualTo(BARE);
    }

    @Test
    void noticesExpireAndTheBoardWithItsLast() {
        post("expire", 1, new Notice("brief", "", 200), new Notice("long", "", YEAR));
        eventually("the brief one is gone", () -> read("expire", 0).notices().size() == 1);
        assertThat(read("expire", 0).version()).isEqualTo(1);
        post("expire", 2, new Notice("long", "", 200));
        eventually("the board is bare", () -> read("expire", 2).equals(BARE));
    }

    @Test
    void namesAndTextsStayAsTheyAre() {
        List<String> texts =
                List.of("", " ", "{}", "}{a|b:*", "\0\r\n", "<script>'\"", "Gr\u00fc\u00df \ud83d\ude00", "1e3");
        for (String board : texts) {
            Notice[] posts = texts.stream()
                    .map(text -> new Notice(text, board + text, YEAR))
                    .toArray(Notice[]::new);
            assertThat(read(board, 0)).isEqualTo(BARE);
            assertThat(post(board, 1, posts).notices())
                    .allMatch(notice -> notice.text().equals(board + notice.name()))
                    .extracting(Notice::name)
                    .containsExactlyInAnyOrderElementsOf(texts);
        }
    }

    @Test
    void holdsManyNoticesAndLongOnes() {
        String text = "0123456789".repeat(50_000) + "!";
        post(
                "large",
                1,
                IntStream.range(0, 1000)
                        .mapToObj(i -> new Notice("n" + i, "", YEAR))
                        .toArray(Notice[]::new));
        assertThat(post("large", 2, new Notice("long", text, YEAR)).notices())
                .hasSize(1001)
                .anyMatch(notice -> notice.text().equals(text));
    }

    @Test
    void aNamespaceSharesItsBoardsWithNoOther() {
        post("shared", 1, new Notice("a", "", YEAR));
        try (Backend peer = open("boards");
                Backend stranger = open("others")) {
            assertThat(peer.board("shared", List.of(), 1, 0).join().notices()).hasSize(1);
            assertThat(stranger.board("shared", List.of(), 1, 0).join()).isEqualTo(BARE);
        }
    }
}
