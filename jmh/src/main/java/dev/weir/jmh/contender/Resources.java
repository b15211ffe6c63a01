package dev.weir.jmh.contender;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a benchmark has started, to be closed in the opposite order. */
public final class Resources {
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    public <T extends AutoCloseable> T own(T resource) {
        open.push(resource);
        return resource;
    }

    public void onClose(AutoCloseable action) {
        open.push(action);
    }

    public void close() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }
}
