package dev.weir.cache;

import dev.weir.request.Request;
import dev.weir.store.StoreContext;
import dev.weir.time.Pace;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Whole responses to GET and HEAD, for all the rules of one file. It is safe for any number of threads. */
public final class ResponseCache implements AutoCloseable {
    /** The response header in which the application lists tags to drop. */
    public static final String PURGE_HEADER = Head.PURGE;

    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS", "TRACE", "QUERY", "PROPFIND");

    final CacheSize size;
    final Digests digests;
    final Memory memory;
    final Flights flights;
    final @Nullable Sharing sharing;
    private final @Nullable Peers peers;
    private final LongSupplier clock;

    /**
     * Tries the link once, if there is one, and starts whether the store is there or not.
     *
     * @throws dev.weir.setting.RulesException if it can't work as it is set up
     */
    public ResponseCache(CacheSize size, StoreContext context, @Nullable Link link) {
        this.size = size;
        clock = context.clock();
        digests = new Digests(context.keyText());
        memory = new Memory(size, clock);
        flights = new Flights(clock);
        if (link == null) {
            peers = null;
            sharing = null;
        } else {
            peers = new Peers(link, memory, context.log());
            sharing = link.dedicated() ? new Sharing(peers, memory, size, link.timeout(), clock) : null;
            peers.start();
        }
    }

    /**
     * Finds a response, or waits for one that another request is making. Call it only behind the container's access
     * control. The request is read before this returns.
     */
    public CompletableFuture<Lookup> lookup(Request request, CachePolicy policy, Asker asker, Pace pace) {
        String objection = Eligibility.objection(request, policy, asker);
        if (objection != null) {
            return CompletableFuture.completedFuture(new Lookup.Bypass(Fields.cacheStatus(objection)));
        }
        return new Search(this, Snapshot.of(request), policy, asker, pace).start();
    }

    /** Whether a request with this method drops the responses for its URL if it succeeds. */
    public static boolean isUnsafe(String method) {
        return !SAFE_METHODS.contains(method);
    }

    /**
     * Notes what a request may change, before the application can forward it elsewhere.
     *
     * @param cachedUrl whether some rule caches a GET of the same URL
     */
    public Change watch(Request request, boolean cachedUrl) {
        long[] url = cachedUrl && isUnsafe(request.method())
                ? digests.urlLabels(Snapshot.of(request)).toArray()
                : new long[0];
        return (status, purgeLines) -> {
            if (url.length > 0 && status >= 200 && status < 400) {
                purge(LongStream.of(url));
            }
            if (!purgeLines.isEmpty()) {
                purge(Head.tags(purgeLines).stream().mapToLong(digests::tagLabel));
            }
        };
    }

    /**
     * Drops the responses for one URL with its query, whatever their scheme, port, owner and variant.
     *
     * @param url absolute, or from the first slash for every host
     * @throws IllegalArgumentException if it is neither
     */
    public void purgeUrl(String url) {
        purge(LongStream.of(digests.urlLabel(url)));
    }

    /**
     * Drops the responses whose {@code Cache-Tag} header named this tag.
     *
     * @throws IllegalArgumentException if it can't be a tag
     */
    public void purgeTag(String tag) {
        if (!Head.tags(List.of(tag)).equals(List.of(tag))) {
            throw new IllegalArgumentException("a tag is one word, with no comma or space");
        }
        purge(LongStream.of(digests.tagLabel(tag)));
    }

    public void purgeAll() {
        purge(LongStream.of(PurgeLog.EVERYTHING));
    }

    /**
     * Waits until the other nodes can learn of the purges made so far.
     *
     * @return false if the store is away, so that they learn of them only once that is back
     */
    public boolean awaitPurges(Duration patience) {
        return peers == null || peers.awaitPurges(patience);
    }

    /** An estimate of the memory that this node's stored responses take. */
    public long bytes() {
        return memory.bytes();
    }

    private void purge(LongStream labels) {
        labels.forEach(peers == null ? memory::purge : peers::purge);
    }

    long now() {
        return clock.getAsLong();
    }

    @Override
    public void close() {
        if (peers != null) {
            peers.close();
        }
        memory.purge(PurgeLog.EVERYTHING);
    }

    /** What one request does to the stored responses. */
    @FunctionalInterface
    public interface Change {

        /**
         * Call it when the request ends. Where the adapter sees the head being committed, call it then as well, so that
         * the client's next request can't overtake the purge.
         *
         * @param purgeLines the response's {@link #PURGE_HEADER} lines
         */
        void ended(int status, List<String> purgeLines);
    }
}
