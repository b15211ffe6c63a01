package dev.weir.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Speaks the protocol of board.lua. */
final class Boards {
    private Boards() {}

    static Object[] arguments(List<Notice> posts, long version, long known) {
        return Stream.concat(
                        Stream.of(known, version),
                        posts.stream().flatMap(post -> Stream.of(post.name(), post.text(), post.millis())))
                .map(argument -> argument.toString().getBytes(UTF_8))
                .toArray();
    }

    static Board read(byte[] reply) {
        ByteBuffer in = ByteBuffer.wrap(reply).order(LITTLE_ENDIAN);
        long version = Long.parseLong(text(in));
        List<Notice> notices = new ArrayList<>();
        while (in.hasRemaining()) {
            notices.add(new Notice(text(in), text(in), (long) in.getDouble()));
        }
        return new Board(version, notices);
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
