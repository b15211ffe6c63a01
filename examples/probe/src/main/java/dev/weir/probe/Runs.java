package dev.weir.probe;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The requests to one path that reached the application, and the latch at which they can be held. */
final class Runs {
    private static final Map<String, Runs> BY_PATH = new ConcurrentHashMap<>();

    private final AtomicInteger count = new AtomicInteger();
    private final CompletableFuture<Boolean> latch = new CompletableFuture<>();

    static Runs of(String path) {
        return BY_PATH.computeIfAbsent(path, unused -> new Runs());
    }

    static Runs of(HttpServletRequest request) {
        return of(request.getServletPath() + request.getPathInfo());
    }

    /** Counts a request, and returns its number. */
    int enter() {
        return count.incrementAndGet();
    }

    int count() {
        return count.get();
    }

    /** Waits for the latch if the option {@code hold} says so, but not for ever after a failed test. */
    void pass(Options options) {
        if (options.has("hold")) {
            latch.completeOnTimeout(false, 3, TimeUnit.MINUTES).join();
        }
    }

    void release() {
        latch.complete(true);
    }
}
