package dev.weir.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.cache.Shelf;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The response cache's part of Redis. The braces keep a bin in one slot of a cluster, and spread the bins. */
final class RedisShelf implements Shelf {
    private static final String BIN = Script.read("cache-bin.lua");
    private static final String PURGES = Script.read("cache-purges.lua");

    private final Scripts scripts;
    private final String stem;

    RedisShelf(Scripts scripts, KeyNames names) {
        this.scripts = scripts;
        stem = names.cache() + FORMAT + ':';
    }

    @Override
    public CompletableFuture<byte[]> get(String bin, String id) {
        return inBin("get", bin, id);
    }

    @Override
    public CompletableFuture<Void> put(String bin, String id, byte[] value, long millis, long binBytes) {
        return inBin("put", bin, id, value, text(millis), text(binBytes), text(OVERHEAD))
                .thenAccept(reply -> {});
    }

    @Override
    public CompletableFuture<Boolean> lease(String bin, String id, long holder, long millis) {
        return inBin("lease", bin, id, text(holder), text(millis)).thenApply(reply -> reply.length > 0);
    }

    @Override
    public CompletableFuture<Void> release(String bin, String id, long holder) {
        return inBin("release", bin, id, text(holder)).thenAccept(reply -> {});
    }

    private CompletableFuture<byte[]> inBin(String action, String bin, String id, byte[]... more) {
        String start = stem + '{' + bin + "}:";
        return scripts.eval(
                BIN,
                List.of(start + "values", start + "order", start + "lease:" + id),
                Stream.concat(Stream.of(text(action), text(id)), Arrays.stream(more))
                        .toArray());
    }

    @Override
    public CompletableFuture<long[]> exchange(long epoch, long position, long newEpoch, long[] labels) {
        return scripts.eval(
                        PURGES,
                        List.of(stem + "purges"),
                        words(epoch),
                        text(position),
                        words(newEpoch),
                        words(labels),
                        text(LOG_LENGTH),
                        text(LOG_LIFE.toMillis()))
                .thenApply(reply -> {
                    ByteBuffer in = ByteBuffer.wrap(reply).order(LITTLE_ENDIAN);
                    long[] words = new long[reply.length / Long.BYTES];
                    in.asLongBuffer().get(words);
                    words[1] = (long) in.getDouble(Long.BYTES);
                    return words;
                });
    }

    private static byte[] words(long... words) {
        byte[] bytes = new byte[words.length * Long.BYTES];
        ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asLongBuffer().put(words);
        return bytes;
    }

    private static byte[] text(Object value) {
        return value.toString().getBytes(UTF_8);
    }

    interface Scripts {
        CompletableFuture<byte[]> eval(String script, List<Object> keys, Object... arguments);
    }
}
