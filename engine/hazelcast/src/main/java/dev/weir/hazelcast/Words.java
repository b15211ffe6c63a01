package dev.weir.hazelcast;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Processors answer in words, so bytes travel as their number and then themselves, padded. */
final class Words {
    private Words() {}

    static long[] of(byte[] bytes) {
        long[] words = new long[1 + count(bytes.length)];
        words[0] = bytes.length;
        ByteBuffer.wrap(Arrays.copyOf(bytes, (words.length - 1) * Long.BYTES))
                .asLongBuffer()
                .get(words, 1, words.length - 1);
        return words;
    }

    static byte[] next(LongBuffer in) {
        int length = (int) in.get();
        byte[] padded = new byte[count(length) * Long.BYTES];
        ByteBuffer.wrap(padded).asLongBuffer().put(in.slice(in.position(), count(length)));
        in.position(in.position() + count(length));
        return Arrays.copyOf(padded, length);
    }

    private static int count(int bytes) {
        return (bytes + Long.BYTES - 1) / Long.BYTES;
    }
}
