package dev.weir.redis;

import dev.weir.store.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Closes nodes in the background, since each waits a second for Netty's last thread. */
final class Closer implements AutoCloseable {
    private final List<CompletableFuture<Void>> closing = new ArrayList<>();

    void add(Node node) {
        closing.add(CompletableFuture.runAsync(node::close, task -> new Thread(task).start()));
    }

    @Override
    public void close() {
        closing.forEach(CompletableFuture::join);
    }
}
