package dev.weir.bundle;

import dev.weir.cache.Shelf;
import dev.weir.store.Counter;
import dev.weir.store.shared.Backend;
import dev.weir.store.shared.BackendContext;
import dev.weir.store.shared.BackendProvider;
import dev.weir.store.shared.Board;
import dev.weir.store.shared.Notice;
import dev.weir.store.shared.Operation;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Calls a nested store with its own loader as the thread's context loader. The libraries look there for services and
 * settings, and the threads that they start inherit it.
 */
record NestedBackend(StoreLoader loader, Backend backend) implements Backend, Shelf.Source {

    static Backend open(StoreLoader loader, BackendContext context) {
        try {
            return within(loader, () -> {
                BackendProvider provider = ServiceLoader.load(BackendProvider.class, loader)
                        .findFirst()
                        .orElseThrow();
                return new NestedBackend(loader, provider.open(context));
            });
        } catch (RuntimeException | Error e) {
            loader.close();
            throw e;
        }
    }

    @Override
    public void connect() {
        within(backend::connect);
    }

    @Override
    public void checkCache(boolean responses) {
        within(() -> backend.checkCache(responses));
    }

    @Override
    public Object shard(Counter counter, String key) {
        return backend.shard(counter, key);
    }

    @Override
    public CompletableFuture<Void> run(Object shard, List<Operation> batch) {
        return within(loader, () -> backend.run(shard, batch));
    }

    @Override
    public CompletableFuture<Integer> heartbeat(String node) {
        return within(loader, () -> backend.heartbeat(node));
    }

    @Override
    public CompletableFuture<Board> board(String name, List<Notice> posts, long version, long known) {
        return within(loader, () -> backend.board(name, posts, version, known));
    }

    @Override
    public boolean takesCallsInAnyOrder() {
        return backend.takesCallsInAnyOrder();
    }

    @Override
    public String address() {
        return backend.address();
    }

    @Override
    public long evictions() {
        return backend.evictions();
    }

    @Override
    public Shelf shelf() {
        return within(loader, ((Shelf.Source) backend)::shelf);
    }

    @Override
    public void close() {
        try (loader) {
            within(backend::close);
        }
    }

    private void within(Runnable work) {
        within(loader, () -> {
            work.run();
            return loader;
        });
    }

    private static <T> T within(ClassLoader loader, Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }
}
