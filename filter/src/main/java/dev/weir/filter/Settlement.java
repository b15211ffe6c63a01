package dev.weir.filter;

import dev.weir.gate.Visit;
import dev.weir.request.Completion;
import dev.weir.request.Header;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Completes a visit when its request has ended and so have its async tasks, whichever is later. It is public for the
 * Tomcat valve; applications don't need it.
 */
public final class Settlement {
    private static final Completion LOST = new Copy(500, List.of(), Map.of(), true, false);

    private final Visit visit;
    private int tasks;
    private @Nullable Completion waiting;

    public Settlement(Visit visit) {
        this.visit = visit;
    }

    public synchronized void taskBegins() {
        tasks++;
    }

    /** The task, followed by {@link #taskEnds}. */
    public Runnable ending(Runnable task) {
        return () -> {
            try {
                task.run();
            } finally {
                taskEnds();
            }
        };
    }

    public synchronized void taskEnds() {
        if (--tasks == 0 && waiting != null) {
            visit.complete(waiting);
        }
    }

    public synchronized void requestEnds(ServletCompletion completion) {
        if (tasks == 0 && !completion.failed()) {
            visit.complete(completion);
        } else {
            settle(copyOf(completion));
        }
    }

    public synchronized void requestIsLost() {
        settle(waiting == null ? LOST : waiting);
    }

    private void settle(Completion completion) {
        waiting = completion;
        if (tasks == 0) {
            visit.complete(completion);
        }
    }

    /** The application may still be changing the response, which no container makes safe to read. */
    private static Completion copyOf(ServletCompletion completion) {
        try {
            Map<String, Object> attributes = new HashMap<>();
            for (String name : Collections.list(completion.request().getAttributeNames())) {
                Object value = completion.attribute(name);
                if (value != null) {
                    attributes.put(name, value);
                }
            }
            List<Header> lines = ResponseHeaders.withAllCookies(completion.response());
            return new Copy(
                    completion.status(), lines, attributes, completion.failed(), completion.formLoginSucceeded());
        } catch (RuntimeException halfChanged) {
            return LOST;
        }
    }

    /** What is left of a request once the container has recycled it. */
    private record Copy(
            int status, List<Header> lines, Map<String, Object> attributes, boolean failed, boolean formLoginSucceeded)
            implements Completion {

        @Override
        public List<String> headers(String name) {
            return lines.stream()
                    .filter(line -> line.name().equalsIgnoreCase(name))
                    .map(Header::value)
                    .toList();
        }

        @Override
        public @Nullable Object attribute(String name) {
            return attributes.get(name);
        }
    }
}
