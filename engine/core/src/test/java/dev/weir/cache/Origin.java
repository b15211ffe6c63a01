package dev.weir.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.config.Stores;
import dev.weir.key.KeyText;
import dev.weir.request.Header;
import dev.weir.setting.Block;
import dev.weir.setting.Yaml;
import dev.weir.store.Store;
import dev.weir.store.StoreContext;
import dev.weir.time.Pace;
import dev.weir.time.WaitingRoom;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** One node's cache, driven as an adapter drives it, in front of an application that counts its runs. */
public final class Origin implements AutoCloseable {
    public static final String EVERYONE = "{ttl: 60s, stale: 5min, for: everyone}";
    public static final String PER_USER = "{ttl: 60s, stale: 5min, for: user}";

    public final ResponseCache cache;
    public final List<String> log = new CopyOnWriteArrayList<>();
    public final AtomicInteger runs = new AtomicInteger();
    private final Store store;
    CachePolicy policy = policy(EVERYONE);
    WaitingRoom room = new WaitingRoom(1000);

    /** Headers set in front of Weir. */
    List<Header> front = List.of();

    /** Takes the top of a rules file. */
    public Origin(String settings, String namespace, LongSupplier clock) {
        Block file = Yaml.parse("rules", settings, name -> null).block("store", "cache", "cache-store");
        StoreContext context =
                new StoreContext(List.of(), namespace, new KeyText(""), clock, (level, line) -> log.add(line));
        store = Stores.open(file, Optional.empty(), context);
        cache = Stores.cache(file, CacheSize.read(file.get("cache")), store, context);
    }

    static CachePolicy policy(String text) {
        return CachePolicy.read(Yaml.parse("rules", text, name -> null));
    }

    public CompletableFuture<Lookup> lookup(Ask ask) {
        return cache.lookup(ask, policy, new Asker(ask.user(), ask.owner, List.of(), List.of()), new Threadless(room));
    }

    /** Expects a miss, and starts the application on it. */
    public Capture miss(Ask ask) {
        return start(lookup(ask).join());
    }

    Capture start(Lookup miss) {
        Capture capture = ((Lookup.Miss) miss).capture();
        runs.incrementAndGet();
        capture.begin(front);
        return capture;
    }

    /** A whole exchange, in which the application gives this reply if it is called. */
    public Reply serve(Ask ask, Reply application) {
        return serve(lookup(ask).join(), application);
    }

    public Reply serve(Lookup lookup, Reply application) {
        if (lookup instanceof Lookup.Answer answer) {
            return Reply.of(answer, front);
        }
        if (lookup instanceof Lookup.Busy busy) {
            return new Reply(503, List.of(busy.cacheStatus()), "");
        }
        if (lookup instanceof Lookup.Bypass bypass) {
            runs.incrementAndGet();
            Edits added = new Edits(List.of(), List.of(bypass.cacheStatus()));
            return new Reply(application.status(), Reply.edited(application.headers(), added), application.body());
        }
        return finish(start(lookup), application);
    }

    /** Feeds the reply in small pieces. The late lines appear once the head is committed. */
    public Reply finish(Capture capture, Reply application, String... late) {
        List<Header> headers = new ArrayList<>(front);
        headers.addAll(application.headers());
        Capture.Step step = capture.head(application.status(), headers);
        if (step instanceof Lookup.Answer stale) {
            return Reply.of(stale, front);
        }
        headers = Reply.edited(headers, (Edits) step);
        byte[] body = application.body().getBytes(ISO_8859_1);
        for (int i = 0; i < body.length; i += 1000) {
            capture.write(ByteBuffer.wrap(body, i, Math.min(1000, body.length - i)));
        }
        headers.addAll(Reply.parse(late));
        capture.complete(application.status(), headers);
        return new Reply(application.status(), headers, application.body());
    }

    @Override
    public void close() {
        cache.close();
        store.close();
    }

    private record Threadless(WaitingRoom room) implements Pace {
        @Override
        public <T> CompletableFuture<T> after(CompletableFuture<T> future) {
            return future;
        }

        @Override
        public CompletableFuture<Boolean> until(CompletableFuture<?> signal, long micros) {
            return signal.handle((value, failure) -> true).completeOnTimeout(false, micros, TimeUnit.MICROSECONDS);
        }
    }
}
