package dev.weir.hazelcast;

import com.hazelcast.map.EntryProcessor;
import dev.weir.cache.Shelf;
import dev.weir.hazelcast.member.TradePurges;
import dev.weir.hazelcast.member.UseBin;
import java.nio.LongBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The response cache's part of the map: an entry for each bin, and one for the purge log. */
final class HazelcastShelf implements Shelf {
    private final Supplier<@Nullable Session> session;
    private final String stem;

    HazelcastShelf(Supplier<@Nullable Session> session, String prefix) {
        this.session = session;
        stem = prefix + "cache:" + FORMAT + ':';
    }

    @Override
    public CompletableFuture<byte[]> get(String bin, String id) {
        return submit(bin, UseBin.get(id))
                .thenApply(words -> words.length == 0 ? new byte[0] : Words.next(LongBuffer.wrap(words)));
    }

    @Override
    public CompletableFuture<Void> put(String bin, String id, byte[] value, long millis, long binBytes) {
        return submit(bin, UseBin.put(id, Words.of(value), (long) value.length + OVERHEAD, binBytes, millis))
                .thenAccept(answer -> {});
    }

    @Override
    public CompletableFuture<Boolean> lease(String bin, String id, long holder, long millis) {
        return submit(bin, UseBin.lease(id, holder, millis)).thenApply(answer -> answer.length > 0);
    }

    @Override
    public CompletableFuture<Void> release(String bin, String id, long holder) {
        return submit(bin, UseBin.release(id, holder)).thenAccept(answer -> {});
    }

    @Override
    public CompletableFuture<long[]> exchange(long epoch, long position, long newEpoch, long[] labels) {
        return submit("purges", new TradePurges(epoch, position, newEpoch, labels, LOG_LENGTH, LOG_LIFE.toSeconds()));
    }

    private CompletableFuture<long[]> submit(String name, EntryProcessor<String, Object, long[]> processor) {
        Session open = session.get();
        return open == null
                ? CompletableFuture.failedFuture(new IllegalStateException("not connected to Hazelcast"))
                : open.submit(stem + name, processor, words -> words);
    }
}
