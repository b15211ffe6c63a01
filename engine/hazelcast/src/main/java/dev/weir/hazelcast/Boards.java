package dev.weir.hazelcast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.hazelcast.member.Posting.Pin;
import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/** Translates between notices and pins, whose words are a notice's name and text. */
final class Boards {
    private Boards() {}

    static List<Pin> pins(List<Notice> posts) {
        return posts.stream().map(Boards::pin).toList();
    }

    private static Pin pin(Notice notice) {
        long[] name = Words.of(notice.name().getBytes(UTF_8));
        long[] text = Words.of(notice.text().getBytes(UTF_8));
        long[] words = new long[name.length + text.length];
        LongBuffer.wrap(words).put(name).put(text);
        return new Pin(notice.name(), words, notice.millis());
    }

    static Board read(long[] answer) {
        if (answer.length == 0) {
            throw new IllegalStateException("a post reached its member too late, and was not made");
        }
        LongBuffer in = LongBuffer.wrap(answer);
        long version = in.get();
        List<Notice> notices = new ArrayList<>();
        while (in.hasRemaining()) {
            notices.add(new Notice(new String(Words.next(in), UTF_8), new String(Words.next(in), UTF_8), in.get()));
        }
        return new Board(version, notices);
    }
}
